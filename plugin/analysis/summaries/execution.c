/* Executes blocks and loops.
 *
 * A loop's body runs once, for any iteration: a variable that counts is a formula of the
 * iteration's number, and any other that the loop changes is opaque. What holds after the loop is
 * then worked out from the first iteration, and what only later iterations would tell becomes a
 * doubt. */
#include "analysis/summaries/execution.h"

#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/substitution.h"

typedef struct {
    size_t to;
    State state;
} Exit;

typedef struct Iteration {
    const Loop *loop;
    const Symbolic *counter;
    Substitution first; /* gives the first iteration */
    State before, again;
    VEC(Exit) exits;
    const Symbolic *own_test; /* the atom by which the header counts, or NULL */
} Iteration;

static void run_members(Execution *execution, const Loop *loop);

static void merge(Algebra *algebra, State *into, const State *state)
{
    if (!into->path_condition) {
        *into = *state;
        return;
    }
    const Condition *path_condition = bdd_or(algebra, state->path_condition, into->path_condition);
    into->slots =
        slots_merged(algebra, state->path_condition, path_condition, state->slots, into->slots);
    into->path_condition = bdd_bounded(algebra, path_condition);
    dependencies_add(&into->written, &state->written);
    dependencies_add(&into->stored, &state->stored);
}

static bool is_within(const Loop *inner, const Loop *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner != NULL;
}

static void go_to(Execution *execution, Exit exit)
{
    Iteration *iteration = execution->iteration;
    if (exit.state.path_condition == NEVER)
        return;
    if (iteration && exit.to == iteration->loop->header)
        merge(execution->algebra, &iteration->again, &exit.state);
    else if (iteration && !is_within(execution->routine->blocks[exit.to].loop, iteration->loop))
        PUSH(execution->algebra->arena, iteration->exits, exit);
    else
        merge(execution->algebra, &execution->entries[exit.to], &exit.state);
}

/* Keeps the arms of the value that are errors, or else the others. NULL if it has none. */
static const Symbolic *arms_of(Algebra *algebra, const Symbolic *value, bool errors)
{
    if (value->kind != SYMBOLIC_CHOICE)
        return value->is_error == errors ? value : NULL;
    const Symbolic *yes = arms_of(algebra, value->left, errors),
                   *no = arms_of(algebra, value->right, errors);
    return yes && no ? symbolic_choice(algebra, value->test, yes, no) : yes ? yes : no;
}

/* Errors are kept apart, so that they are still known when the answers have become opaque. */
static void run_return(Execution *execution, const Symbolic *value)
{
    Algebra *algebra = execution->algebra;
    Summary *summary = &execution->summary;
    const Condition *path_condition = execution->state.path_condition;
    const Condition *succeeds =
        value ? bdd_choose(algebra, is_error_when(algebra, value), NEVER, path_condition)
              : path_condition;
    summary->returns = bdd_bounded(algebra, bdd_or(algebra, path_condition, summary->returns));
    summary->succeeds = bdd_bounded(algebra, bdd_or(algebra, succeeds, summary->succeeds));
    dependencies_add(&summary->written, &execution->state.written);
    dependencies_add(&summary->stored, &execution->state.stored);
    for (int errors = 0; value && errors < 2; errors++) {
        const Symbolic **kept = errors ? &execution->error : &execution->answer,
                       *arms = arms_of(algebra, value, errors);
        if (arms)
            *kept = *kept
                        ? symbolic_choice(algebra,
                                          bdd_simplified(algebra, path_condition, summary->returns),
                                          arms, *kept)
                        : arms;
    }
}

/* When the jump is taken, if those before it are not. */
static const Condition *is_taken(Execution *execution, const RoutineBlock *block, const Jump *jump,
                                 const Symbolic *value)
{
    Algebra *algebra = execution->algebra;
    if (jump == &LAST(block->jumps))
        return ALWAYS;
    if (block->exit == EXIT_ANY || !value) {
        Dependencies named = dependencies_deepened(execution->state.stored);
        return symbolic_truth(algebra, symbolic_opaque(algebra, named));
    }
    if (block->exit == EXIT_BRANCH)
        return symbolic_truth(algebra, value);
    const Symbolic *least = symbolic_constant(algebra, jump->least),
                   *most = symbolic_constant(algebra, jump->most);
    if (least == most)
        return symbolic_compare(algebra, value, OPERATOR_EQUAL, least, SCALAR_INT64);
    return bdd_and(algebra,
                   symbolic_compare(algebra, value, OPERATOR_GREATER_EQUAL, least, SCALAR_INT64),
                   symbolic_compare(algebra, value, OPERATOR_LESS_EQUAL, most, SCALAR_INT64));
}

static void run_block(Execution *execution, size_t number)
{
    Algebra *algebra = execution->algebra;
    const RoutineBlock *block = &execution->routine->blocks[number];
    Iteration *iteration = execution->iteration;
    bool is_header = iteration && iteration->loop->header == number;
    execution->state = execution->entries[number];
    for (size_t i = 0; i < block->codes.count && algebra->budget >= 0; i++)
        execute_code(execution, block->codes.items[i]);
    const Symbolic *value = block->code ? execute_code(execution, block->code) : NULL;
    if (block->exit == EXIT_RETURN && execution->state.path_condition != NEVER)
        run_return(execution, value);
    const Condition *left = execution->state.path_condition;
    EACH (jump, block->jumps) {
        const Condition *taken = is_taken(execution, block, jump, value);
        if (is_header && taken->atom && taken->atom->op == OPERATOR_LESS &&
            taken->atom->latest == iteration->counter->order)
            iteration->own_test = taken->atom;
        else if (block->exit == EXIT_BRANCH && taken->atom && block->code)
            PUSH(algebra->arena, execution->summary.branches,
                 (Branch){block->code->site, left, taken});
        Exit exit = {jump->to, execution->state};
        exit.state.path_condition = bdd_and(algebra, taken, left);
        left = bdd_choose(algebra, taken, NEVER, left);
        go_to(execution, exit);
    }
}

/* The value of a variable that the loop changes. `after` is NULL within it, and else what it may
 * have come to depend on. */
static const Symbolic *changed_value(Execution *execution, Iteration *iteration,
                                     const Change *change, const Dependencies *after)
{
    Algebra *algebra = execution->algebra;
    const Symbolic *start = slots_get(iteration->before.slots, change->slot);
    Scalar type = execution->routine->slots.items[change->slot];
    if (start && change->kind == CHANGE_COUNTS && !after) {
        const Symbolic *step =
            symbolic_constant(algebra, change->step < 0 ? -change->step : change->step);
        return symbolic_operation(
            algebra, start, change->step < 0 ? OPERATOR_SUBTRACT : OPERATOR_ADD,
            symbolic_operation(algebra, iteration->counter, OPERATOR_MULTIPLY, step, type), type);
    }
    Dependencies dependencies =
        start && change->kind != CHANGE_MOVES_POINTER ? start->dependencies : NO_DEPENDENCIES;
    if (after)
        dependencies_add(&dependencies, after);
    const Symbolic *unknown = symbolic_opaque(algebra, dependencies);
    bool moves = start && change->kind == CHANGE_MOVES_POINTER;
    if (start && !after)
        replace(&iteration->first, unknown, moves ? symbolic_constant(algebra, 0) : start);
    if (start && !after && !moves && type.category != TYPE_INTEGER && type.category != TYPE_REAL)
        return symbolic_choice(algebra, symbolic_truth(algebra, iteration->counter), unknown,
                               start);
    return moves ? symbolic_index(algebra, start, unknown, 0) : unknown;
}

static bool is_of_iteration(const Symbolic *atom, const void *data)
{
    const Iteration *iteration = data;
    return atom->latest >= iteration->counter->order;
}

static bool is_own_test(const Symbolic *atom, const void *data)
{
    return atom == ((const Iteration *)data)->own_test;
}

/* What the tests of one iteration depend on, but for the test by which the loop counts. */
static Dependencies tested_in_iteration(Algebra *algebra, const Iteration *iteration,
                                        const Condition *condition)
{
    Dependencies dependencies = {0};
    Symbolics atoms = atoms_of(algebra, condition);
    EACH (atom, atoms) {
        if (is_of_iteration(*atom, iteration) && *atom != iteration->own_test)
            dependencies_add(&dependencies, &(*atom)->dependencies);
    }
    return dependencies;
}

/* What the variables that do not count may come to depend on. */
static Dependencies carried_dependencies(const Iteration *iteration)
{
    Dependencies dependencies =
        iteration->own_test ? iteration->own_test->dependencies : NO_DEPENDENCIES;
    for (size_t i = 0; iteration->again.path_condition && i < iteration->loop->changes.count; i++) {
        const Change *change = iteration->loop->changes.items[i];
        const Symbolic *value = slots_get(iteration->again.slots, change->slot);
        if (value && change->kind == CHANGE_ANY && slots_get(iteration->before.slots, change->slot))
            dependencies_add(&dependencies, &value->dependencies);
    }
    return dependencies;
}

static bool tests_carried_value(Algebra *algebra, const Iteration *iteration,
                                const Condition *condition)
{
    Symbolics atoms = atoms_of(algebra, condition);
    EACH (atom, atoms) {
        if ((*atom)->is_opaque && is_of_iteration(*atom, iteration))
            return true;
    }
    return false;
}

/* Whether the loop counts up or down to a limit, and no one iteration is set apart as its last. */
static bool counts_to_limit(Algebra *algebra, const Iteration *iteration, const Condition *again)
{
    Symbolics atoms = atoms_of(algebra, again);
    EACH (atom, atoms) {
        if (is_of_iteration(*atom, iteration) && *atom != iteration->own_test &&
            !(*atom)->is_opaque && (*atom)->left->kind != SYMBOLIC_LOAD)
            return false;
    }
    return iteration->own_test != NULL;
}

/* What decides whether the loop goes on, beside its count. */
static Dependencies tested_before_going_on(Algebra *algebra, const Iteration *iteration,
                                           const Condition *again)
{
    const Condition *beyond_entry =
        bdd_simplified(algebra, again, iteration->before.path_condition);
    return dependencies_of(algebra,
                           without_atoms(algebra, beyond_entry, false, is_own_test, iteration));
}

/* A later iteration is certain only if no earlier one could have left the loop. */
static void doubt_later_iterations(Execution *execution, const Iteration *iteration,
                                   size_t first_event, const Dependencies *carried)
{
    Algebra *algebra = execution->algebra;
    const Condition *again =
        iteration->again.path_condition ? iteration->again.path_condition : NEVER;
    bool counts = counts_to_limit(algebra, iteration, again);
    Dependencies tested =
        counts ? tested_before_going_on(algebra, iteration, again) : all_dependencies();
    const Condition *is_first = bdd_not(algebra, symbolic_truth(algebra, iteration->counter));
    bool is_plain = iteration->exits.count <= 1 && counts;
    const Condition *is_reached =
        is_plain ? ALWAYS
                 : bdd_or(algebra, is_first, again == NEVER ? NEVER : doubt_about(algebra, tested));
    const Condition *is_carried = doubt_about(algebra, *carried);
    for (size_t i = first_event; i < execution->summary.events.count && algebra->budget >= 0; i++) {
        Event *event = execution->summary.events.items[i];
        bool tests_carried = tests_carried_value(algebra, iteration, event->when);
        event->when = bdd_bounded(algebra, bdd_and(algebra, tests_carried ? is_carried : ALWAYS,
                                                   bdd_and(algebra, is_reached, event->when)));
    }
}

static const Condition *in_some_iteration(Algebra *algebra, const Iteration *iteration,
                                          const Condition *condition)
{
    return without_atoms(algebra, condition, false, is_of_iteration, iteration);
}

static void leave_loop(Execution *execution, Iteration *iteration, const Dependencies *carried)
{
    Algebra *algebra = execution->algebra;
    const Condition *again =
        iteration->again.path_condition ? iteration->again.path_condition : NEVER;
    const Condition *first_again =
        in_some_iteration(algebra, iteration, substituted_condition(&iteration->first, again));
    Dependencies tested = tested_in_iteration(algebra, iteration, again);
    if (!counts_to_limit(algebra, iteration, again) && iteration->exits.count > 1)
        tested = tested_before_going_on(algebra, iteration, again);
    const Condition *went_on = bdd_and(algebra, doubt_about(algebra, tested), first_again);
    EACH (exit, iteration->exits) {
        const Condition *path_condition = exit->state.path_condition,
                        *first = substituted_condition(&iteration->first, path_condition);
        const Condition *at_once =
            bdd_and(algebra, doubt_about(algebra, tested_in_iteration(algebra, iteration, first)),
                    in_some_iteration(algebra, iteration, first));
        const Condition *later =
            bdd_and(algebra, went_on, in_some_iteration(algebra, iteration, path_condition));
        Dependencies after = tested_in_iteration(algebra, iteration, path_condition);
        if (tests_carried_value(algebra, iteration, path_condition))
            dependencies_add(&after, carried);
        later = bdd_and(algebra, doubt_about(algebra, after), later);
        exit->state.path_condition = bdd_bounded(algebra, bdd_or(algebra, at_once, later));
        dependencies_add(&after, carried);
        EACH (change, iteration->loop->changes) {
            const Symbolic *last = slots_get(exit->state.slots, (*change)->slot);
            Dependencies own = after;
            if (last && (*change)->kind == CHANGE_ANY)
                dependencies_add(&own, &last->dependencies);
            bool is_settled = last && last->latest < iteration->counter->order;
            if (last && !is_settled)
                exit->state.slots = slots_with(algebra, exit->state.slots, (*change)->slot,
                                               changed_value(execution, iteration, *change, &own));
        }
        dependencies_add(&exit->state.written, &iteration->again.written);
        dependencies_add(&exit->state.stored, &iteration->again.stored);
        go_to(execution, *exit);
    }
}

static bool ends_in_failure(const RoutineBlock *block)
{
    return block->exit == EXIT_RETURN ? block->code && block->code->is_error
                                      : block->jumps.count == 0;
}

static bool may_be_cut_short(Execution *execution, const Iteration *iteration)
{
    Algebra *algebra = execution->algebra;
    EACH (exit, iteration->exits) {
        if (iteration->own_test && !ends_in_failure(&execution->routine->blocks[exit->to]) &&
            bdd_implies(algebra, exit->state.path_condition,
                        condition_of_atom(algebra, iteration->own_test)))
            return true;
    }
    return false;
}

static void run_loop(Execution *execution, const Loop *loop)
{
    Algebra *algebra = execution->algebra;
    State *entry = &execution->entries[loop->header];
    Iteration iteration = {.loop = loop, .counter = symbolic_counter(algebra), .before = *entry},
              *outer = execution->iteration;
    iteration.first = (Substitution){.algebra = algebra, .oldest = iteration.counter->order};
    replace(&iteration.first, iteration.counter, symbolic_constant(algebra, 0));
    EACH (change, loop->changes) {
        const Symbolic *start = slots_get(entry->slots, (*change)->slot);
        if (start && (*change)->kind == CHANGE_ANY)
            let_escape(execution, start);
        if (start)
            entry->slots = slots_with(algebra, entry->slots, (*change)->slot,
                                      changed_value(execution, &iteration, *change, NULL));
    }
    size_t first_event = execution->summary.events.count;
    execution->iteration = &iteration;
    run_members(execution, loop);
    execution->iteration = outer;
    if (may_be_cut_short(execution, &iteration))
        PUSH(algebra->arena, execution->summary.cut_short, iteration.counter);
    Dependencies carried = carried_dependencies(&iteration);
    doubt_later_iterations(execution, &iteration, first_event, &carried);
    leave_loop(execution, &iteration, &carried);
}

static void run_members(Execution *execution, const Loop *loop)
{
    EACH (member, loop->members) {
        const Loop *own = execution->routine->blocks[*member].loop;
        if (!execution->entries[*member].path_condition || execution->algebra->budget < 0)
            continue;
        if (own && own != loop)
            run_loop(execution, own);
        else
            run_block(execution, *member);
    }
}

/* The test by which a caller tells success from an error. It also says which pointers success
 * needs: `returns` implies that too, but a caller forgets most of a condition that grows too large.
 */
static const Condition *tells_success(Algebra *algebra, const Summary *summary)
{
    const Condition *test = bdd_simplified(algebra, summary->succeeds, summary->returns);
    Conditions parts = {0};
    split_condition(algebra, summary->succeeds, &parts);
    for (size_t i = 0; i + 1 < parts.count; i++) {
        const Symbolic *tested = parts.items[i]->atom->left;
        if (tested && tested->kind == SYMBOLIC_PARAM && tested->type.category == TYPE_POINTER &&
            !bdd_implies(algebra, summary->returns, parts.items[i]))
            test = bdd_and(algebra, parts.items[i], test);
    }
    return test;
}

Summary execute(BodyAnalysis *analysis, const Routine *routine)
{
    Algebra *algebra = &analysis->algebra;
    Arena scratch = {0};
    Execution execution = {.analysis = analysis,
                           .algebra = algebra,
                           .routine = routine,
                           .entries = NEW_ARRAY(&scratch, State, routine->block_count),
                           .anything = symbolic_opaque(algebra, NO_DEPENDENCIES)};
    execution.summary.has_arithmetic = routine->has_arithmetic;
    execution.summary.returns = execution.summary.succeeds = NEVER;
    State *entry = execution.entries;
    *entry = (State){.path_condition = ALWAYS, .slots = slots_new(routine->slots.count)};
    for (size_t i = 0; i < routine->param_count; i++)
        entry->slots = slots_with(algebra, entry->slots, i,
                                  symbolic_param(algebra, i, routine->slots.items[i]));
    run_members(&execution, &routine->whole);
    arena_free(&scratch);
    Summary *summary = &execution.summary;
    summary->result = execution.answer ? execution.answer : execution.error;
    if (execution.answer && execution.error)
        summary->result = symbolic_choice(algebra, tells_success(algebra, summary),
                                          execution.answer, execution.error);
    summary->is_known = true;
    return algebra->budget >= 0 ? *summary : (Summary){0};
}
