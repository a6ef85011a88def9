/* Chooses the tensors within a struct or an array that a guard may take out, and so become parts.
 */
#include "analysis/contracts/assumptions.h"
#include "analysis/infer/draft.h"
#include "analysis/infer/uses.h"
#include "analysis/symbolic/condition.h"

/* `node->inputs[0]` is called inputs0. */
static const char *name_for_part(const Draft *draft, const char *at)
{
    Text name = {.arena = draft->arena};
    for (const char *c = at; *c; c++) {
        name.size = *c == '>' || *c == '.' ? 0 : name.size;
        text_append(&name, c, is_word_character(*c));
    }
    const char *text = copy_bytes(draft->arena, name.data, name.size);
    for (size_t i = 0; i < draft->entries.count; i++)
        text = equal(draft->entries.items[i].name, text)
                   ? format_string(draft->arena, "%s_%zu", text, draft->entries.count)
                   : text;
    return text;
}

static bool is_replaced(const Evidence *evidence, const Symbolic *loaded)
{
    EACH (event, evidence->events) {
        if ((*event)->kind == EVENT_WRITE && (*event)->subject == loaded->left)
            return true;
    }
    return false;
}

static const Condition *happens_when(const Evidence *evidence, EventKind kind,
                                     const Symbolic *subject)
{
    const Condition *when = NEVER;
    EACH (event, evidence->events) {
        if ((*event)->kind == kind && (*event)->subject == subject &&
            !depends_on_flags(evidence->unit, *event))
            when = bdd_or(evidence->algebra, when, (*event)->when);
    }
    return when;
}

/* Whether the atom is a loop's, is not understood, or is the test for NULL that `data` is. */
static bool is_no_flag(const Symbolic *atom, const void *data)
{
    return atom->latest > 0 || atom->is_opaque || atom == data;
}

/* Its pointer may be NULL, or may be followed only in a loop. One that a flag protects may be
 * stale. */
static bool is_always_fetched(const Evidence *evidence, const Symbolic *pointer)
{
    Algebra *algebra = evidence->algebra;
    const Condition *is_followed =
        without_atoms(algebra, happens_when(evidence, EVENT_FOLLOW, pointer), false, is_no_flag,
                      symbolic_truth(algebra, pointer)->atom);
    return success_implies(
        evidence, bdd_and(algebra, is_followed, happens_when(evidence, EVENT_READ, pointer->left)));
}

static bool is_among(const Symbolics *values, const Symbolic *value)
{
    EACH (each, *values) {
        if (*each == value)
            return true;
    }
    return false;
}

/* An array that a loop goes through is a list. */
static bool is_in_list(const Evidence *evidence, const Symbolic *pointer)
{
    const Symbolic *array = base_of(pointer->left);
    return array->kind == SYMBOLIC_PARAM && type_at(evidence, array)->category == TYPE_POINTER &&
           has_loop_over(evidence, array);
}

void infer_parts(Draft *draft, const Symbolics *barred)
{
    const Evidence *evidence = &draft->evidence;
    HeldTensors held = held_tensors(evidence);
    EACH (tensor, held) {
        const char *at = spelt_in_draft(draft, tensor->pointer);
        if (!at || is_among(barred, tensor->pointer) || is_in_list(evidence, tensor->pointer) ||
            is_replaced(evidence, tensor->pointer) ||
            !(needs_pointer(evidence, tensor->pointer, ALWAYS) ||
              is_always_fetched(evidence, tensor->pointer)))
            continue;
        DraftEntry part = {.name = name_for_part(draft, at),
                           .type = tensor->type,
                           .value = tensor->pointer,
                           .rank = -1};
        PUSH(draft->arena, part.arguments, format_string(draft->arena, "at = %s", at));
        PUSH(draft->arena, draft->entries, part);
    }
}

static bool is_in_array(const Symbolic *address)
{
    while (address->kind == SYMBOLIC_FIELD)
        address = address->left;
    return address->kind == SYMBOLIC_INDEX;
}

bool bar_early_parts(Draft *draft, const Contract *contract, Symbolics *barred)
{
    const Evidence *evidence = &draft->evidence;
    Algebra *algebra = evidence->algebra;
    size_t known = barred->count;
    for (size_t i = evidence->signature->params.count; contract && i < draft->entries.count; i++) {
        const Symbolic *pointer = draft->entries.items[i].value;
        algebra->budget = FUNCTION_BUDGET;
        const Condition *is_read = happens_when(evidence, EVENT_READ, pointer->left);
        bool is_element = is_in_array(pointer->left) || pointer->left->kind != SYMBOLIC_FIELD;
        if (is_element && !bdd_implies(algebra, evidence->own->returns, is_read) &&
            may_accept(draft, contract, evidence->own->returns, is_read))
            PUSH(draft->arena, *barred, pointer);
    }
    return barred->count > known;
}
