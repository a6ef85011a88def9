#include "analysis/infer.h"
#include "contract/length.h"
#include "contract/types.h"
#include "rules/check.h"
#include "stubs/guard.h"

static bool fits(Check *check, size_t kind, size_t param)
{
    const Entry *entry = entry_at(check, kind);
    const Type *type = annotated_signature(check)->params.items[param].type;
    return !entry->kind || entry->problem ||
           fit_of(check->unit, entry->kind, entry->length != NULL, type).form;
}

/* If one kind that is out of place explains the misfits from `first` to `last`, returns the kind
 * that belongs at `first`. Else returns `first`. */
static size_t kind_that_belongs(Check *check, size_t first, size_t last)
{
    bool swap = fits(check, last, first) && fits(check, first, last);
    bool moved_late = fits(check, last, first), moved_early = fits(check, first, last);
    for (size_t i = first; i < last; i++) {
        swap = swap && (i == first || fits(check, i, i));
        moved_late = moved_late && fits(check, i, i + 1);
        moved_early = moved_early && fits(check, i + 1, i);
    }
    return swap || moved_late ? last : moved_early ? first + 1 : first;
}

static const char *described(Arena *arena, const Type *type)
{
    if (equal(type_plain_name(arena, type->spelling), type_plain_name(arena, type->canonical)))
        return format_string(arena, "'%s'", type->spelling);
    return format_string(arena, "'%s' (aka '%s')", type->spelling, type->canonical);
}

static Diagnostic *report_type(Check *check, size_t index)
{
    const Entry *entry = entry_at(check, index);
    const Type *type = annotated_signature(check)->params.items[index].type;
    return report_param(check, check->op->annotation->function, index, "has type %s; %s expects %s",
                        described(check->arena, type), entry->kind->name,
                        kind_accepted_types(entry->kind));
}

static void report_misfit(Check *check, size_t index)
{
    Function *function = check->op->annotation->function;
    const Entry *entry = entry_at(check, index);
    const Param *param = &annotated_signature(check)->params.items[index];
    const Type *target = param->type->target;
    if (entry->length &&
        (!kind_takes_length(entry->kind) || fits_somehow(check->unit, entry->kind, param->type))) {
        Diagnostic *diagnostic =
            report_param(check, function, index, "has a length, but %s of type '%s' takes none",
                         entry->kind->name, param->type->spelling);
        add_note(check, diagnostic, entry->span, "remove '(length = %s)'", entry->length);
    } else if (fits_somehow(check->unit, entry->kind, param->type)) {
        Diagnostic *diagnostic =
            report_param(check, function, index, "has no length; %s of type '%s' needs one",
                         entry->kind->name, param->type->spelling);
        add_note(check, diagnostic, entry->span, "name it, as in %s(length = n)",
                 entry->kind->name);
    } else if (kind_is_tensor(entry->kind) && target && target->category == TYPE_STRUCT &&
               sort_of(check->unit, target) == SORT_OTHER) {
        add_note(check, report_type(check, index), entry->span,
                 "if '%s' is a tensor, say so with COP_TENSOR_TYPE",
                 type_plain_name(check->arena, target->spelling));
    } else {
        add_note(check, report_type(check, index), entry->span,
                 "change the type, or this kind to one such as %s",
                 likely_kind(check->unit, param, config_at(check, param->span))->name);
    }
}

static void check_length(Check *check, size_t index)
{
    const Entry *entry = entry_at(check, index);
    const Signature *signature = annotated_signature(check);
    Function *definition = check->op->definition;
    Length length = length_parse(check->unit, entry, signature,
                                 definition ? signature_of(check->unit, definition) : signature);
    if (length.problem)
        note_kind(check,
                  report_param(check, check->op->annotation->function, index,
                               "has the length '%s', which %s", entry->length, length.problem),
                  index);
}

static void check_views(Check *check, Function *definition)
{
    const Signature *defined = signature_of(check->unit, definition);
    for (size_t i = 0; i < defined->params.count; i++) {
        const Entry *entry = entry_at(check, i);
        const char *view =
            fit_of(check->unit, entry->kind, entry->length != NULL, defined->params.items[i].type)
                .view;
        const Param *hider = view ? param_hiding(defined, view) : NULL;
        if (hider) {
            report_param(check, definition, (size_t)(hider - defined->params.items),
                         "hides the view of its tensor type; rename it");
            return;
        }
    }
}

static void check_op(Check *check, Op *op)
{
    if (!is_aligned(check))
        return;
    size_t count = op->annotation->entries.count, first = count, last = 0;
    for (size_t i = 0; i < count; i++) {
        if (!fits(check, i, i)) {
            first = i < first ? i : first;
            last = i;
        }
    }
    size_t belongs = first < last ? kind_that_belongs(check, first, last) : first;
    if (belongs != first) {
        add_note(check, report_type(check, first), entry_at(check, belongs)->span,
                 "the kinds are out of order: this one fits the parameter");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (!fits(check, i, i))
            report_misfit(check, i);
        else if (entry_at(check, i)->length && !entry_at(check, i)->problem)
            check_length(check, i);
    }
    if (op->definition && !op->has_error)
        check_views(check, op->definition);
}

const Rule rule_type = {
    .id = RULE_PREFIX "type",
    .level = LEVEL_ERROR,
    .blocks_guard = true,
    .summary = "A parameter has a type that its kind does not accept.",
    .explanation =
        "'check-op-params explain KIND' gives the types of a kind. A list that is passed as a\n"
        "plain pointer names its length, which must be an integer: DYNAMIC_INPUT(length = n).\n"
        "COP_TENSOR_TYPE makes a struct of your own a tensor type.",
    .check_op = check_op,
};
