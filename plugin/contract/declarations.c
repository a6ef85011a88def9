#include "contract/declarations.h"

#include <string.h>

void check_can_be_op(Unit *unit, const Op *op, Resolution *resolution)
{
    const ParsedAnnotation *first = resolution->annotations.items;
    for (Function *function = op->first; function; function = function->next) {
        const Signature *signature = signature_of(unit, function);
        Problem problem = {.function = function};
        if (signature->is_variadic)
            problem.kind = PROBLEM_VARIADIC;
        else if (signature->is_noreturn)
            problem.kind = PROBLEM_NORETURN;
        else if (signature->attribute)
            problem.kind = PROBLEM_ATTRIBUTE;
        else if (function == first->function && !signature->has_prototype &&
                 !function->is_definition && first->entries.count > 0)
            problem.kind = PROBLEM_NO_PROTOTYPE;
        else
            continue;
        PUSH(unit->arena, resolution->problems, problem);
        return;
    }
}

static bool find_other_count(Unit *unit, const Op *op, size_t count, Problem *problem)
{
    for (Function *function = op->first; function; function = function->next) {
        bool must_agree = function->is_definition;
        EACH (annotation, op->annotations)
            must_agree = must_agree || (*annotation)->function == function;
        if (must_agree && signature_of(unit, function)->params.count != count) {
            *problem = (Problem){.kind = PROBLEM_PARAM_COUNTS_DIFFER, .function = function};
            return true;
        }
    }
    return false;
}

static bool same_entry(Unit *unit, const ParsedAnnotation *first, const ParsedAnnotation *later,
                       size_t index)
{
    const Entry *one = &first->entries.items[index], *other = &later->entries.items[index];
    if (one->kind != other->kind || !one->length != !other->length)
        return false;
    if (!one->length)
        return true;
    Token text = {TOKEN_WORD, one->expanded_length, strlen(one->expanded_length)};
    return same_tokens(with_params_renamed(unit->arena, text, signature_of(unit, first->function),
                                           signature_of(unit, later->function)),
                       other->expanded_length);
}

static bool find_other_entries(Unit *unit, const Resolution *resolution, Problem *problem)
{
    const ParsedAnnotation *first = resolution->annotations.items;
    for (const ParsedAnnotation *later = first + 1; later <= &LAST(resolution->annotations);
         later++) {
        *problem = (Problem){.kind = PROBLEM_KIND_COUNTS_DIFFER, .annotation = later};
        if (later->is_over_limit || later->entries.count != first->entries.count)
            return true;
        problem->kind = PROBLEM_ENTRIES_DIFFER;
        for (; problem->index < first->entries.count; problem->index++) {
            if (!same_entry(unit, first, later, problem->index))
                return true;
        }
    }
    return false;
}

static size_t index_of(const Signature *signature, const char *name)
{
    size_t index = 0;
    while (index < signature->params.count &&
           (!*name || !equal(signature->params.items[index].name, name)))
        index++;
    return index;
}

/* Names may differ. They are permuted when following them from place to place leads back. */
static bool find_permuted_names(Unit *unit, const Op *op, Problem *problem)
{
    const Signature *annotated = signature_of(unit, op->annotation->function);
    size_t count = annotated->params.count;
    for (Function *function = op->first; function; function = function->next) {
        const Signature *other = signature_of(unit, function);
        for (size_t i = 0; other != annotated && other->params.count == count && i < count; i++) {
            size_t moved_from = index_of(annotated, other->params.items[i].name), at = moved_from;
            for (size_t steps = 0; at != i && at < count && steps < count; steps++)
                at = index_of(annotated, other->params.items[at].name);
            *problem = (Problem){.kind = PROBLEM_NAMES_PERMUTED,
                                 .function = function,
                                 .index = i,
                                 .other = moved_from};
            if (moved_from != i && at == i)
                return true;
        }
    }
    return false;
}

void check_declarations_agree(Unit *unit, const Op *op, Resolution *resolution)
{
    Problem problem;
    if (find_other_count(unit, op, resolution->annotations.items->entries.count, &problem) ||
        find_other_entries(unit, resolution, &problem) || find_permuted_names(unit, op, &problem))
        PUSH(unit->arena, resolution->problems, problem);
}
