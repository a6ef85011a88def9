/* Infers the lengths of lists, from the loops over them and from names. */
#include <string.h>

#include "analysis/flow/names.h"
#include "analysis/infer/draft.h"
#include "analysis/symbolic/condition.h"

#define COUNT_WORDS "n num number count cnt len length size"

/* The name's words without those for a count, in the singular. */
static const char *stem_of(Arena *arena, const char *name, bool *has_count_word)
{
    Strings words = name_words(arena, name), kept = {0};
    *has_count_word = false;
    EACH (word, words) {
        if (is_one_of(*word, COUNT_WORDS))
            *has_count_word = true;
        else if (!equal(*word, "of"))
            PUSH(arena, kept, copy_bytes(arena, *word, strlen(*word) - ends_with(*word, "s")));
    }
    return join_strings(arena, &kept, "_");
}

/* Whether `count` plainly says how many elements the pointer `list` has. */
static bool counts(Unit *unit, const Param *count, const Param *list)
{
    Arena *arena = unit->arena;
    bool is_count, is_also_count;
    if (class_of(unit, count->type) != CLASS_INTEGER || count->type->category == TYPE_ENUM)
        return false;
    const char *counted = stem_of(arena, count->name, &is_count);
    const char *stem = stem_of(arena, list->name, &is_also_count);

    bool is_plural = ends_with(list->name, "s") && !name_has(arena, list->name, "bias axis loss");
    if (is_also_count)
        return false;
    if (*stem &&
        ((is_count && equal(counted, stem)) || equal(counted, format_string(arena, "n%s", stem))))
        return true;
    bool is_neighbour = count == list + 1 || count == list - 1;
    return is_count && !*counted && is_neighbour && !name_has(arena, count->name, "size") &&
           (is_plural || type_holds_tensors(unit, list->type));
}

/* The one parameter that is named as its count, or NULL. */
static const Symbolic *length_by_name(const Draft *draft, size_t list)
{
    const Signature *signature = draft->evidence.signature;
    const Symbolic *length = NULL;
    for (size_t i = 0; i < signature->params.count; i++) {
        if (!counts(draft->unit, &signature->params.items[i], &signature->params.items[list]))
            continue;
        if (length)
            return NULL;
        length = param_value(&draft->evidence, i);
    }
    return length;
}

/* The address of the element that an event reads in each round of a loop, or NULL. */
static const Symbolic *element_in_loop(const Event *event, const Symbolic *list)
{
    const Symbolic *address = event->kind == EVENT_READ ? event->subject : NULL;
    while (address && address->left != list && base_of(address) != address)
        address = address->left;
    return address && address->kind == SYMBOLIC_INDEX && address->right->kind == SYMBOLIC_COUNTER
               ? address
               : NULL;
}

bool has_loop_over(const Evidence *evidence, const Symbolic *array)
{
    EACH (event, evidence->events) {
        if (element_in_loop(*event, array))
            return true;
    }
    return false;
}

/* Of `for (i = 0; i < n; i++)`, where nothing else decides whether a round gets to the event. */
static const Symbolic *limit_of(Algebra *algebra, const Event *event, const Symbolic *counter)
{
    const Symbolic *limit = NULL;
    Symbolics atoms = atoms_of(algebra, event->when);
    EACH (atom, atoms) {
        if ((*atom)->latest != counter->order)
            continue;
        if (limit || (*atom)->op != OPERATOR_LESS || (*atom)->left != counter ||
            !bdd_implies(algebra, event->when, condition_of_atom(algebra, *atom)))
            return NULL;
        limit = (*atom)->right;
    }
    return limit;
}

static const Condition *has_elements(const Draft *draft, const Symbolic *length)
{
    Algebra *algebra = draft->evidence.algebra;
    return symbolic_compare(algebra, symbolic_constant(algebra, 0), OPERATOR_LESS, length,
                            length->kind == SYMBOLIC_CONSTANT ? SCALAR_INT64 : length->type);
}

/* Whether a test sets one round apart from the others, so that the first proves nothing of them. */
static bool tests_a_round(const Draft *draft, const Symbolic *counter)
{
    EACH (branch, draft->evidence.own->branches) {
        Symbolics atoms = atoms_of(draft->evidence.algebra, branch->holds);
        EACH (atom, atoms) {
            if ((*atom)->left == counter || (*atom)->right == counter)
                return true;
        }
    }
    return false;
}

static bool may_stop_early(const Evidence *evidence, const Symbolic *counter)
{
    EACH (other, evidence->own->cut_short) {
        if (*other == counter)
            return true;
    }
    return false;
}

/* As `scales[i / 32]` is: the list is then not as long as the number that is named like its count.
 */
static bool is_read_in_blocks(const Evidence *evidence, const Symbolic *list)
{
    EACH (event, evidence->events) {
        const Symbolic *address = (*event)->subject;
        if ((*event)->kind != EVENT_READ || address->kind != SYMBOLIC_INDEX ||
            address->left != list)
            continue;
        const Symbolic *index = without_conversions(address->right);
        if (index->kind != SYMBOLIC_COUNTER && index->latest > 0)
            return true;
    }
    return false;
}

bool infer_list(Draft *draft, DraftEntry *entry, Family family)
{
    const Evidence *evidence = &draft->evidence;
    Algebra *algebra = evidence->algebra;
    bool is_of_tensors = family == FAMILY_INPUT || family == FAMILY_OUTPUT;
    const Symbolic *length = NULL, *element = NULL,
                   *named = length_by_name(draft, (size_t)entry->value->number);
    EACH (event, evidence->events) {
        const Symbolic *address = length ? NULL : element_in_loop(*event, entry->value);
        element = address ? address : element;
        length = address ? limit_of(algebra, *event, address->right) : length;
    }
    named = !is_of_tensors && !element && is_read_in_blocks(evidence, entry->value) ? NULL : named;
    length = is_of_tensors && length ? length : named;
    const Kind *kind = kind_of(family, is_of_tensors ? PRESENCE_DYNAMIC : PRESENCE_REQUIRED);
    Fit fit = fit_of(draft->unit, kind, true, entry->type);
    const char *text = !length ? NULL
                       : length->kind == SYMBOLIC_CONSTANT
                           ? format_string(draft->arena, "%d", (int)length->number)
                           : spelt_in_draft(draft, length);
    if (!text || !fit.form || (fit.form == FORM_TENSOR && !element))
        return false;

    /* Elements that the op stores, or may never get to, can be garbage. */
    if (is_of_tensors && element && may_stop_early(evidence, element->right))
        return false;
    bool holds_pointers = is_of_tensors && fit.form != FORM_TENSOR;
    if (holds_pointers && handling_of(evidence, entry->value).has_elements_written)
        return false;

    /* No dynamic kind accepts NULL, except with a length of 0. */
    const Condition *is_filled = has_elements(draft, length);
    bool is_needed = needs_pointer(evidence, entry->value, is_filled);
    if (is_of_tensors && !is_needed)
        return false;
    entry->kind = is_needed ? kind : kind_of(family, PRESENCE_OPTION);
    PUSH(draft->arena, entry->arguments, format_string(draft->arena, "length = %s", text));
    entry->tensor = !is_of_tensors ? NULL
                    : !holds_pointers
                        ? element
                        : symbolic_load(algebra, element ? element : entry->value, SCALAR_POINTER);
    entry->is_first_element = !element;
    if (holds_pointers &&
        (!element || tests_a_round(draft, element->right) ||
         tests_pointer(evidence, entry->tensor) ||
         !needs_pointer(evidence, symbolic_load(algebra, entry->value, SCALAR_POINTER), is_filled)))
        PUSH(draft->arena, entry->arguments, "nullable = true");
    return true;
}
