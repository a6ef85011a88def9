/* Gives plain pointers to numbers their roles and their lengths: see reaches.h. */
#include <string.h>

#include "analysis/flow/names.h"
#include "analysis/infer/draft.h"
#include "analysis/infer/reaches.h"
#include "analysis/infer/uses.h"
#include "analysis/symbolic/condition.h"

#define SCRATCH_WORDS "scratch workspace work tmp temp"

/* A pointer to `char` is a string. */
static bool may_be_buffer(const Draft *draft, const DraftEntry *entry)
{
    Family family = entry->kind->family;
    return entry->value->kind == SYMBOLIC_PARAM && *entry->name && entry->type->array_size == 0 &&
           (family == FAMILY_POINTER || family == FAMILY_UNCHECKED) &&
           entry->arguments.count == 0 &&
           fit_of(draft->unit, kind_of(FAMILY_POINTER, PRESENCE_REQUIRED), true, entry->type)
               .form &&
           entry->type->target->category != TYPE_CHAR;
}

/* NULL if there is no buffer. */
static const Contract *probe_for(Draft *draft)
{
    Draft probe = copy_of_draft(draft);
    bool has_buffer = false;
    EACH (entry, probe.entries) {
        if (!may_be_buffer(draft, entry))
            continue;
        has_buffer = true;
        entry->kind = kind_of(FAMILY_POINTER, entry->kind->presence);

        PUSH(draft->arena, entry->arguments, "length = " ENDLESS);
    }
    return has_buffer ? try_draft(&probe).op->resolution->contract : NULL;
}

/* Whether only fields lead there from a parameter, so that a guard can read it safely. */
static bool is_within_reach(const Symbolic *value)
{
    const Symbolic *base = value->kind == SYMBOLIC_LOAD ? value->left : value;
    while (base->kind == SYMBOLIC_FIELD ||
           (base->kind == SYMBOLIC_INDEX && base->left->kind == SYMBOLIC_FIELD))
        base = base->left;
    return base->kind == SYMBOLIC_PARAM;
}

/* The constant that an atom compares the value with, or NULL. A NULL value stands for any. */
static const Symbolic *constant_beside(const Symbolic *atom, const Symbolic *value)
{
    for (int side = 0; atom->kind == SYMBOLIC_OPERATION && side < 2; side++) {
        const Symbolic *one = side ? atom->left : atom->right,
                       *other = side ? atom->right : atom->left;
        if (other->kind == SYMBOLIC_CONSTANT && (!value || without_conversions(one) == value))
            return other;
    }
    return NULL;
}

/* As by `if (n <= 0) return;` or `n == -1`. A loop's test compares it with a counter. */
static bool is_sign_tested(const Evidence *evidence, const Symbolic *value)
{
    EACH (branch, evidence->own->branches) {
        Symbolics atoms = atoms_of(evidence->algebra, branch->holds);
        EACH (atom, atoms) {
            const Symbolic *constant = constant_beside(*atom, value);
            if (constant && constant->number <= ((*atom)->op == OPERATOR_LESS ? 1 : -1))
                return value->type.is_signed;
        }
    }
    return false;
}

static bool may_be_negative(const Draft *draft, const Symbolic *value)
{
    EACH (entry, draft->entries) {
        if (entry->value == value && (has_key(entry, "min") || has_key(entry, "above")))
            return false;
    }
    return true;
}

static Symbolics axes_of(const Draft *draft, const DraftEntry *dims)
{
    if (!dims)
        return (Symbolics){0};
    Layout layout = layout_of_entry(draft, dims);
    return fixed_dims(draft->evidence.algebra, &layout);
}

static int axis_of(const Draft *draft, const Symbolic *value)
{
    EACH (entry, draft->entries) {
        Symbolics axes = axes_of(draft, entry->tensor == entry->value ? entry : NULL);
        EACH (axis, axes) {
            if (*axis == value)
                return (int)(axis - axes.items);
        }
    }
    return -1;
}

static Counts counts_in(Draft *draft, const Memory *memory)
{
    Counts counts = {0};
    for (size_t param = 0; param < draft->evidence.signature->params.count; param++) {
        EACH (each, memory->inputs) {
            const Input *input = *each;
            bool is_count = input->bit && input->formula && input->formula->root == (int)param &&
                            input->type.category == TYPE_INTEGER && !input->object->is_data &&
                            is_within_reach(input->formula);
            const char *text = is_count ? spelt_in_draft(draft, input->formula) : NULL;
            if (text)
                PUSH(draft->arena, counts,
                     (Count){input, text, axis_of(draft, input->formula),
                             is_sign_tested(&draft->evidence, input->formula),
                             may_be_negative(draft, input->formula)});
        }
    }
    return counts;
}

/* NULL if there are none. */
static const DraftEntry *dims_for(const Draft *draft, const DraftEntry *buffer)
{
    EACH (entry, draft->entries) {
        if (entry->tensor == entry->value && !layout_of_entry(draft, entry).data &&
            are_dims_for(draft->arena, entry->name, buffer->name))
            return entry;
    }
    return NULL;
}

static bool is_all_set(const DraftEntry *dims)
{
    bool is_set = dims->kind->presence == PRESENCE_REQUIRED;
    EACH (argument, dims->arguments)
        is_set = is_set && !(starts_with(*argument, "shape ") && strstr(*argument, "unset"));
    return is_set;
}

/* A length that follows NULL refuses the call. Many a file has a macro named `max`. */
static const char *made_safe(const Draft *draft, FittedLength length)
{
    Arena *arena = draft->arena;
    const char *text =
        length.can_mislead ? format_string(arena, "cop_max(0, %s)", length.text) : length.text;
    Strings optional = {0};
    for (size_t i = 0; i < draft->evidence.signature->params.count; i++) {
        const DraftEntry *entry = &draft->entries.items[i];
        Lexer lexer = lexer_of(length.text);
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
             token = lexer_next(&lexer)) {
            if (token_is(token, entry->name) && entry->type->category == TYPE_POINTER &&
                entry->kind->presence != PRESENCE_REQUIRED && !has_string(&optional, entry->name))
                PUSH(arena, optional, entry->name);
        }
    }
    return optional.count == 0
               ? text
               : format_string(arena, "%s ? %s : 0", join_strings(arena, &optional, " && "), text);
}

/* As where a helper tests it: the pointer is then followed only if it is there. */
static bool works_without(const Draft *draft, const DraftEntry *entry)
{
    Algebra *algebra = draft->evidence.algebra;
    const Condition *is_there = symbolic_truth(algebra, entry->value);
    algebra->budget = FUNCTION_BUDGET;
    EACH (event, draft->evidence.events) {
        if ((*event)->subject == entry->value && (*event)->kind == EVENT_FOLLOW)
            return bdd_implies(algebra, (*event)->when, is_there);
    }
    return true;
}

/* No run comes near the other side of a test such as `n > 100000`. */
static bool turns_on_large_number(Algebra *algebra, const Condition *condition)
{
    enum { LARGEST_TRIED = 256 };
    Symbolics atoms = atoms_of(algebra, condition);
    EACH (atom, atoms) {
        const Symbolic *constant = constant_beside(*atom, NULL);
        if (constant && (constant->number > LARGEST_TRIED || constant->number < -LARGEST_TRIED))
            return true;
    }
    return false;
}

/* A required buffer may be NULL only if its length is 0. Runs show this build alone. */
static Presence presence_of_buffer(const Draft *draft, const DraftEntry *entry, FittedLength length)
{
    const Evidence *evidence = &draft->evidence;
    bool is_followed = false;
    EACH (event, evidence->events)
        is_followed =
            is_followed || ((*event)->subject == entry->value && (*event)->kind == EVENT_FOLLOW &&
                            !depends_on_flags(draft->unit, *event) &&
                            !turns_on_large_number(evidence->algebra, (*event)->when));
    bool is_needed = length.is_always_used && is_followed && evidence->bodies.count == 1 &&
                     !tests_pointer(evidence, entry->value) && !works_without(draft, entry);
    return is_needed || entry->kind->presence == PRESENCE_REQUIRED ? PRESENCE_REQUIRED
                                                                   : PRESENCE_OPTION;
}

/* One that is named as an input stays one, so that a write to it is reported. */
static Family role_of_buffer(const Draft *draft, const DraftEntry *entry, bool is_written,
                             const Config *config)
{
    bool is_named_input =
        role_hint(draft->arena, entry->name, config).toward_output <= -HINT_BY_WORD;
    if (!is_written || is_named_input)
        return FAMILY_INPUT;
    return name_has(draft->arena, entry->name, SCRATCH_WORDS) ? FAMILY_POINTER : FAMILY_OUTPUT;
}

static int64_t farthest_reach(const Reaches *reaches, size_t buffer)
{
    int64_t farthest = 0;
    EACH (run, reaches->runs)
        farthest = run->reaches[buffer].reach > farthest ? run->reaches[buffer].reach : farthest;
    return farthest;
}

/* A pointer to one number is no buffer. */
static void infer_buffer(Draft *draft, size_t index, const Reaches *reaches, const Counts *counts,
                         const Config *config)
{
    DraftEntry *entry = &draft->entries.items[index];
    Handling handling = handling_of(&draft->evidence, entry->value);
    bool is_written = reaches->is_written[index] || handling.is_written;
    if (farthest_reach(reaches, index) <= 1 && !handling.is_indexed &&
        !reaches->is_passed_on[index])
        return;
    draft->writes_buffer |=
        is_written && (farthest_reach(reaches, index) > 1 || handling.has_elements_written);
    const DraftEntry *dims = dims_for(draft, entry);
    Symbolics axes = axes_of(draft, dims);
    FittedLength length = reaches->is_passed_on[index] || reaches->runs.count == 0
                              ? (FittedLength){0}
                              : fit_length(draft->arena, reaches, index, counts, &axes);
    if (!length.text || equal(length.text, "1")) {
        PUSH(draft->arena, draft->unmeasured, entry->name);
        return;
    }
    DraftEntry plain = *entry;
    entry->kind = kind_of(role_of_buffer(draft, entry, is_written, config),
                          presence_of_buffer(draft, entry, length));
    PUSH(draft->arena, entry->arguments,
         dims && length.is_size && is_all_set(dims)
             ? format_string(draft->arena, "length = %s.size", dims->name)
             : format_string(draft->arena, "length = %s", made_safe(draft, length)));
    if (!try_draft(draft).op->resolution->contract) {
        *entry = plain;
        PUSH(draft->arena, draft->unmeasured, entry->name);
    }
}

void infer_buffers(Draft *draft, const Config *config)
{
    const Contract *probe = probe_for(draft);
    if (!probe)
        return;
    Reaches reaches = measure_reaches(draft->unit, probe);
    Counts counts =
        reaches.trials ? counts_in(draft, &reaches.trials->machine.memory) : (Counts){0};
    for (size_t i = 0; i < probe->params.count; i++) {
        if (may_be_buffer(draft, &draft->entries.items[i]))
            infer_buffer(draft, i, &reaches, &counts, config);
    }
    trials_close(reaches.trials);
}
