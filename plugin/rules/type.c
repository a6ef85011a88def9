/* op-params-type: the types that kinds accept. */
#include "analysis/infer/infer.h"
#include "contract/meaning/types.h"
#include "rules/check.h"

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
    if (entry->length && (!key_suits(KEY_LENGTH, entry->kind) ||
                          fits_somehow(check->unit, entry->kind, param->type))) {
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
               class_of(check->unit, target) == CLASS_OTHER) {
        add_note(check, report_type(check, index), entry->span,
                 "if '%s' is a tensor, say so with COP_TENSOR_LAYOUT",
                 type_plain_name(check->arena, target->spelling));
    } else {
        add_note(check, report_type(check, index), entry->span,
                 "change the type, or this kind to one such as %s",
                 likely_kind(check->unit, param, config_at(check, param->span))->name);
    }
}

static void report_problem(Check *check, const Problem *problem)
{
    size_t index = problem->index;
    switch (problem->kind) {
    case PROBLEM_KINDS_OUT_OF_ORDER:
        add_note(check, report_type(check, index), entry_at(check, problem->other)->span,
                 "the kinds are out of order: this one fits the parameter");
        break;
    case PROBLEM_MISFIT: report_misfit(check, index); break;
    case PROBLEM_BAD_LENGTH:
        note_kind(check,
                  report_param(check, check->op->annotation->function, index,
                               "has the length '%s', which %s", entry_at(check, index)->length,
                               problem->detail),
                  index);
        break;
    default:
        report_param(check, check->op->definition, index,
                     "hides a name that a tensor type's layout or view needs; rename it");
        break;
    }
}

const Rule rule_type = {
    .id = RULE_PREFIX "type",
    .level = LEVEL_ERROR,
    .summary = "A parameter has a type that its kind does not accept.",
    .explanation =
        "'check-op-params explain KIND' gives the types of a kind. A list that is passed as a\n"
        "plain pointer names its length, which must be an integer: DYNAMIC_INPUT(length = n).\n"
        "COP_TENSOR_LAYOUT makes a struct of your own a tensor type, and so does COP_TENSOR_TYPE.",
    .first_problem = PROBLEM_KINDS_OUT_OF_ORDER,
    .last_problem = PROBLEM_HIDES_VIEW,
    .report_problem = report_problem,
};
