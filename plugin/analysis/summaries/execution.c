/* Executes blocks and loops.
 *
 * A loop's body runs once, for any round: a variable that counts is a formula of the round's
 * number, and any other that the loop changes is opaque. What holds after the loop is then worked
 * out from the first round, and what only later rounds would tell becomes a doubt. */
#include "analysis/summaries/execution.h"

#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/substitution.h"

typedef struct {
    size_t to;
    State state;
} Exit;

typedef struct Round {
    const Loop *loop;
    const Symbolic *counter;
    Substitution first; /* gives the first round */
    State before, again;
    VEC(Exit) exits;
    const Symbolic *own_test; /* the atom by which the header counts, or NULL */
} Round;

static void run_members(Execution *execution, const Loop *loop);

static void merge(Algebra *algebra, State *into, const State *state)
{
    if (!into->guard) {
        *into = *state;
        return;
    }
    const Condition *guard = either(algebra, state->guard, into->guard);
    into->slots = slots_merged(algebra, state->guard, guard, state->slots, into->slots);
    into->guard = bounded(algebra, guard);
    sources_add(&into->written, &state->written);
    sources_add(&into->stored, &state->stored);
}

static bool is_within(const Loop *inner, const Loop *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner != NULL;
}

static void go_to(Execution *execution, Exit exit)
{
    Round *round = execution->round;
    if (exit.state.guard == NEVER)
        return;
    if (round && exit.to == round->loop->header)
        merge(execution->algebra, &round->again, &exit.state);
    else if (round && !is_within(execution->routine->blocks[exit.to].loop, round->loop))
        PUSH(execution->algebra->arena, round->exits, exit);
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
    const Condition *guard = execution->state.guard;
    const Condition *succeeds =
        value ? choose(algebra, is_error_when(algebra, value), NEVER, guard) : guard;
    summary->returns = bounded(algebra, either(algebra, guard, summary->returns));
    summary->succeeds = bounded(algebra, either(algebra, succeeds, summary->succeeds));
    sources_add(&summary->written, &execution->state.written);
    sources_add(&summary->stored, &execution->state.stored);
    for (int errors = 0; value && errors < 2; errors++) {
        const Symbolic **kept = errors ? &execution->error : &execution->answer,
                       *arms = arms_of(algebra, value, errors);
        if (arms)
            *kept = *kept ? symbolic_choice(algebra, simplified(algebra, guard, summary->returns),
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
        Sources named = sources_deepened(execution->state.stored);
        return symbolic_truth(algebra, symbolic_opaque(algebra, named));
    }
    if (block->exit == EXIT_BRANCH)
        return symbolic_truth(algebra, value);
    const Symbolic *least = symbolic_constant(algebra, jump->least),
                   *most = symbolic_constant(algebra, jump->most);
    if (least == most)
        return symbolic_compare(algebra, value, OPERATOR_EQUAL, least, SCALAR_INT64);
    return both(algebra,
                symbolic_compare(algebra, value, OPERATOR_GREATER_EQUAL, least, SCALAR_INT64),
                symbolic_compare(algebra, value, OPERATOR_LESS_EQUAL, most, SCALAR_INT64));
}

static void run_block(Execution *execution, size_t number)
{
    Algebra *algebra = execution->algebra;
    const RoutineBlock *block = &execution->routine->blocks[number];
    Round *round = execution->round;
    bool is_header = round && round->loop->header == number;
    execution->state = execution->entries[number];
    for (size_t i = 0; i < block->codes.count && algebra->budget >= 0; i++)
        execute_code(execution, block->codes.items[i]);
    const Symbolic *value = block->code ? execute_code(execution, block->code) : NULL;
    if (block->exit == EXIT_RETURN && execution->state.guard != NEVER)
        run_return(execution, value);
    const Condition *left = execution->state.guard;
    EACH (jump, block->jumps) {
        const Condition *taken = is_taken(execution, block, jump, value);
        if (is_header && taken->atom && taken->atom->op == OPERATOR_LESS &&
            taken->atom->latest == round->counter->order)
            round->own_test = taken->atom;
        else if (block->exit == EXIT_BRANCH && taken->atom && block->code)
            PUSH(algebra->arena, execution->summary.branches,
                 (Branch){block->code->site, left, taken});
        Exit exit = {jump->to, execution->state};
        exit.state.guard = both(algebra, taken, left);
        left = choose(algebra, taken, NEVER, left);
        go_to(execution, exit);
    }
}

/* The value of a variable that the loop changes. `after` is NULL within it, and else what it may
 * have come to depend on. */
static const Symbolic *changed_value(Execution *execution, Round *round, const Change *change,
                                     const Sources *after)
{
    Algebra *algebra = execution->algebra;
    const Symbolic *start = slots_get(round->before.slots, change->slot);
    Scalar type = execution->routine->slots.items[change->slot];
    if (start && change->kind == CHANGE_COUNTS && !after) {
        const Symbolic *step =
            symbolic_constant(algebra, change->step < 0 ? -change->step : change->step);
        return symbolic_operation(
            algebra, start, change->step < 0 ? OPERATOR_SUBTRACT : OPERATOR_ADD,
            symbolic_operation(algebra, round->counter, OPERATOR_MULTIPLY, step, type), type);
    }
    Sources sources = start && change->kind != CHANGE_MOVES_POINTER ? start->sources : NO_SOURCES;
    if (after)
        sources_add(&sources, after);
    const Symbolic *unknown = symbolic_opaque(algebra, sources);
    bool moves = start && change->kind == CHANGE_MOVES_POINTER;
    if (start && !after)
        replace(&round->first, unknown, moves ? symbolic_constant(algebra, 0) : start);
    if (start && !after && !moves && type.category != TYPE_INTEGER && type.category != TYPE_REAL)
        return symbolic_choice(algebra, symbolic_truth(algebra, round->counter), unknown, start);
    return moves ? symbolic_index(algebra, start, unknown, 0) : unknown;
}

static bool is_of_round(const Symbolic *atom, const void *data)
{
    const Round *round = data;
    return atom->latest >= round->counter->order;
}

static bool is_own_test(const Symbolic *atom, const void *data)
{
    return atom == ((const Round *)data)->own_test;
}

/* What the tests of one round depend on, but for the test by which the loop counts. */
static Sources tested_in_round(Algebra *algebra, const Round *round, const Condition *condition)
{
    Sources sources = {0};
    Symbolics atoms = atoms_of(algebra, condition);
    EACH (atom, atoms) {
        if (is_of_round(*atom, round) && *atom != round->own_test)
            sources_add(&sources, &(*atom)->sources);
    }
    return sources;
}

/* What the variables that do not count may come to depend on. */
static Sources carried_sources(const Round *round)
{
    Sources sources = round->own_test ? round->own_test->sources : NO_SOURCES;
    for (size_t i = 0; round->again.guard && i < round->loop->changes.count; i++) {
        const Change *change = round->loop->changes.items[i];
        const Symbolic *value = slots_get(round->again.slots, change->slot);
        if (value && change->kind == CHANGE_ANY && slots_get(round->before.slots, change->slot))
            sources_add(&sources, &value->sources);
    }
    return sources;
}

static bool tests_carried_value(Algebra *algebra, const Round *round, const Condition *condition)
{
    Symbolics atoms = atoms_of(algebra, condition);
    EACH (atom, atoms) {
        if ((*atom)->is_opaque && is_of_round(*atom, round))
            return true;
    }
    return false;
}

/* Whether the loop counts up or down to a limit, and no one round is set apart as its last. */
static bool counts_to_limit(Algebra *algebra, const Round *round, const Condition *again)
{
    Symbolics atoms = atoms_of(algebra, again);
    EACH (atom, atoms) {
        if (is_of_round(*atom, round) && *atom != round->own_test && !(*atom)->is_opaque &&
            (*atom)->left->kind != SYMBOLIC_LOAD)
            return false;
    }
    return round->own_test != NULL;
}

/* What decides whether the loop goes on, beside its count. */
static Sources tested_before_going_on(Algebra *algebra, const Round *round, const Condition *again)
{
    const Condition *beyond_entry = simplified(algebra, again, round->before.guard);
    return sources_of(algebra, without_atoms(algebra, beyond_entry, false, is_own_test, round));
}

/* A later round is certain only if no earlier one could have left the loop. */
static void doubt_later_rounds(Execution *execution, const Round *round, size_t first_event,
                               const Sources *carried)
{
    Algebra *algebra = execution->algebra;
    const Condition *again = round->again.guard ? round->again.guard : NEVER;
    bool counts = counts_to_limit(algebra, round, again);
    Sources tested = counts ? tested_before_going_on(algebra, round, again) : all_sources();
    const Condition *is_first = negation(algebra, symbolic_truth(algebra, round->counter));
    bool is_plain = round->exits.count <= 1 && counts;
    const Condition *is_reached =
        is_plain ? ALWAYS
                 : either(algebra, is_first, again == NEVER ? NEVER : doubt_about(algebra, tested));
    const Condition *is_carried = doubt_about(algebra, *carried);
    for (size_t i = first_event; i < execution->summary.events.count && algebra->budget >= 0; i++) {
        Event *event = execution->summary.events.items[i];
        bool tests_carried = tests_carried_value(algebra, round, event->when);
        event->when = bounded(algebra, both(algebra, tests_carried ? is_carried : ALWAYS,
                                            both(algebra, is_reached, event->when)));
    }
}

static const Condition *in_some_round(Algebra *algebra, const Round *round,
                                      const Condition *condition)
{
    return without_atoms(algebra, condition, false, is_of_round, round);
}

static void leave_loop(Execution *execution, Round *round, const Sources *carried)
{
    Algebra *algebra = execution->algebra;
    const Condition *again = round->again.guard ? round->again.guard : NEVER;
    const Condition *first_again =
        in_some_round(algebra, round, substituted_condition(&round->first, again));
    Sources tested = tested_in_round(algebra, round, again);
    if (!counts_to_limit(algebra, round, again) && round->exits.count > 1)
        tested = tested_before_going_on(algebra, round, again);
    const Condition *went_on = both(algebra, doubt_about(algebra, tested), first_again);
    EACH (exit, round->exits) {
        const Condition *guard = exit->state.guard,
                        *first = substituted_condition(&round->first, guard);
        const Condition *at_once =
            both(algebra, doubt_about(algebra, tested_in_round(algebra, round, first)),
                 in_some_round(algebra, round, first));
        const Condition *later = both(algebra, went_on, in_some_round(algebra, round, guard));
        Sources after = tested_in_round(algebra, round, guard);
        if (tests_carried_value(algebra, round, guard))
            sources_add(&after, carried);
        later = both(algebra, doubt_about(algebra, after), later);
        exit->state.guard = bounded(algebra, either(algebra, at_once, later));
        sources_add(&after, carried);
        EACH (change, round->loop->changes) {
            const Symbolic *last = slots_get(exit->state.slots, (*change)->slot);
            Sources own = after;
            if (last && (*change)->kind == CHANGE_ANY)
                sources_add(&own, &last->sources);
            bool is_settled = last && last->latest < round->counter->order;
            if (last && !is_settled)
                exit->state.slots = slots_with(algebra, exit->state.slots, (*change)->slot,
                                               changed_value(execution, round, *change, &own));
        }
        sources_add(&exit->state.written, &round->again.written);
        sources_add(&exit->state.stored, &round->again.stored);
        go_to(execution, *exit);
    }
}

static bool ends_in_failure(const RoutineBlock *block)
{
    return block->exit == EXIT_RETURN ? block->code && block->code->is_error
                                      : block->jumps.count == 0;
}

static bool may_be_cut_short(Execution *execution, const Round *round)
{
    Algebra *algebra = execution->algebra;
    EACH (exit, round->exits) {
        if (round->own_test && !ends_in_failure(&execution->routine->blocks[exit->to]) &&
            implies(algebra, exit->state.guard, condition_of_atom(algebra, round->own_test)))
            return true;
    }
    return false;
}

static void run_loop(Execution *execution, const Loop *loop)
{
    Algebra *algebra = execution->algebra;
    State *entry = &execution->entries[loop->header];
    Round round = {.loop = loop, .counter = symbolic_counter(algebra), .before = *entry},
          *outer = execution->round;
    round.first = (Substitution){.algebra = algebra, .oldest = round.counter->order};
    replace(&round.first, round.counter, symbolic_constant(algebra, 0));
    EACH (change, loop->changes) {
        const Symbolic *start = slots_get(entry->slots, (*change)->slot);
        if (start && (*change)->kind == CHANGE_ANY)
            let_escape(execution, start);
        if (start)
            entry->slots = slots_with(algebra, entry->slots, (*change)->slot,
                                      changed_value(execution, &round, *change, NULL));
    }
    size_t first_event = execution->summary.events.count;
    execution->round = &round;
    run_members(execution, loop);
    execution->round = outer;
    if (may_be_cut_short(execution, &round))
        PUSH(algebra->arena, execution->summary.cut_short, round.counter);
    Sources carried = carried_sources(&round);
    doubt_later_rounds(execution, &round, first_event, &carried);
    leave_loop(execution, &round, &carried);
}

static void run_members(Execution *execution, const Loop *loop)
{
    EACH (member, loop->members) {
        const Loop *own = execution->routine->blocks[*member].loop;
        if (!execution->entries[*member].guard || execution->algebra->budget < 0)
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
    const Condition *test = simplified(algebra, summary->succeeds, summary->returns);
    Conditions parts = {0};
    split_condition(algebra, summary->succeeds, &parts);
    for (size_t i = 0; i + 1 < parts.count; i++) {
        const Symbolic *tested = parts.items[i]->atom->left;
        if (tested && tested->kind == SYMBOLIC_PARAM && tested->type.category == TYPE_POINTER &&
            !implies(algebra, summary->returns, parts.items[i]))
            test = both(algebra, parts.items[i], test);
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
                           .anything = symbolic_opaque(algebra, NO_SOURCES)};
    execution.summary.has_arithmetic = routine->has_arithmetic;
    execution.summary.returns = execution.summary.succeeds = NEVER;
    State *entry = execution.entries;
    *entry = (State){.guard = ALWAYS, .slots = slots_new(routine->slots.count)};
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
