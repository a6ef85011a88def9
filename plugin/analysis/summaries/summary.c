/* Works out summaries, each after those of its callees. */
#include "analysis/summaries/summary.h"

#include "analysis/summaries/execution.h"
#include "analysis/symbolic/condition.h"

BodyAnalysis *analysis_of(Unit *unit)
{
    if (!unit->analysis) {
        unit->analysis = NEW(unit->arena, BodyAnalysis);
        *unit->analysis = (BodyAnalysis){
            .unit = unit, .algebra = {.arena = unit->arena, .budget = FUNCTION_BUDGET}};
    }
    return unit->analysis;
}

const Routine *own_routine(BodyAnalysis *analysis, Function *definition)
{
    Arena *arena = analysis->unit->arena;
    const Routine **routine = MAP_SLOT(arena, &analysis->routines, definition, const Routine *);
    if (!*routine)
        *routine = routine_of(arena, analysis->unit, definition);
    return *routine;
}

const Routine *routine_called(BodyAnalysis *analysis, const Routine *caller, const Callee *callee)
{
    if (!callee->key || callee->is_system)
        return NULL;
    const Routine *sibling = caller->siblings ? map_get(caller->siblings, callee->key) : NULL;
    Function *definition =
        caller->siblings ? NULL : definition_of(unit_function(analysis->unit, callee->key));
    if (definition)
        return definition->is_broken ? NULL : own_routine(analysis, definition);
    return sibling ? sibling : library_find(analysis->unit->library, callee->key);
}

const Summary *callee_summary(BodyAnalysis *analysis, const Routine *caller, const Callee *callee)
{
    const Routine *routine = routine_called(analysis, caller, callee);
    return MAP_GET(&analysis->summaries, routine);
}

/* A chain of calls may be longer than the stack has room for. A callee that is still waiting, since
 * the call is recursive, is not known. */
const Summary *summary_of_routine(BodyAnalysis *analysis, const Routine *first)
{
    typedef struct {
        const Routine *routine;
        size_t callees_done;
    } Visit;
    Arena *arena = analysis->unit->arena;
    VEC(Visit) stack = {0};
    long budget = analysis->algebra.budget;
    if (!MAP_GET(&analysis->summaries, first))
        PUSH(arena, stack, (Visit){first, 0});
    while (stack.count > 0) {
        const Routine *routine = LAST(stack).routine;
        Summary *summary = MAP_SLOT(arena, &analysis->summaries, routine, Summary);
        if (routine->is_followable && LAST(stack).callees_done < routine->callees.count) {
            const Routine *callee = routine_called(
                analysis, routine, routine->callees.items[LAST(stack).callees_done++]);
            if (callee && !MAP_GET(&analysis->summaries, callee))
                PUSH(arena, stack, (Visit){callee, 0});
            continue;
        }
        analysis->algebra.budget = FUNCTION_BUDGET;
        if (routine->is_followable)
            *summary = execute(analysis, routine);
        stack.count--;
    }
    analysis->algebra.budget = budget;
    return MAP_GET(&analysis->summaries, first);
}

const Summary *summary_of(Unit *unit, Function *definition)
{
    BodyAnalysis *analysis = analysis_of(unit);
    return summary_of_routine(analysis, own_routine(analysis, definition));
}

const Condition *is_error_when(Algebra *algebra, const Symbolic *value)
{
    if (value->kind != SYMBOLIC_CHOICE)
        return value->is_error ? ALWAYS : NEVER;
    return bdd_choose(algebra, value->test, is_error_when(algebra, value->left),
                      is_error_when(algebra, value->right));
}

bool writes_through(const Summary *summary, size_t param)
{
    EACH (event, summary->events) {
        if (((*event)->kind == EVENT_WRITE || (*event)->kind == EVENT_OUTPUT) &&
            (size_t)(*event)->subject->root == param)
            return true;
    }
    return false;
}

/* A path also knows that a pointer which it has followed is not NULL. So an event speaks of a test
 * only if it needs the pointer to be NULL. */
static void add_tested(Algebra *algebra, const Condition *condition, bool is_of_event, Map *seen,
                       Symbolics *pointers)
{
    Symbolics atoms = atoms_of(algebra, condition);
    EACH (each, atoms) {
        const Symbolic *pointer = (*each)->left;
        if ((*each)->op != OPERATOR_EQUAL || !pointer || pointer->type.category != TYPE_POINTER ||
            !is_constant_zero((*each)->right) ||
            (is_of_event && !bdd_implies(algebra, condition, condition_of_atom(algebra, *each))))
            continue;
        bool *is_seen = MAP_SLOT(algebra->arena, seen, pointer, bool);
        if (!*is_seen)
            PUSH(algebra->arena, *pointers, pointer);
        *is_seen = true;
    }
}

Symbolics tested_pointers(Algebra *algebra, const Summary *summary)
{
    Symbolics pointers = {0};
    Map seen = {0};
    algebra->budget = FUNCTION_BUDGET;
    EACH (branch, summary->branches)
        add_tested(algebra, branch->holds, false, &seen, &pointers);
    EACH (event, summary->events)
        add_tested(algebra, (*event)->when, true, &seen, &pointers);
    return pointers;
}
