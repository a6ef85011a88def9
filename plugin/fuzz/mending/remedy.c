/* The remedy of one cause: see mending.h. */
#include "analysis/remedies/amended.h"
#include "fuzz/mending/samples.h"

enum { MOST_ATTEMPTS = 8, MOST_MISJUDGED = 8, FRESH_CALLS = 1200, MANY_FAILURES = 30 };

bool amended_tables(Blueprint *blueprint, const Amendments *amendments, cop_fuzz_op *tables)
{
    NodeList more = {0};
    if (amendments->count > 0) {
        const Contract *amended =
            amended_contract(blueprint->unit, blueprint->contract, amendments);
        const Assumptions *assumptions =
            amended ? full_assumptions_of(blueprint->unit, amended) : NULL;
        if (!assumptions || assumptions->is_too_large)
            return false;
        add_conditions(blueprint, &assumptions->follower.conditions, &more);
    }
    *tables = tables_of(blueprint->arena, blueprint, &more);
    return tables->node_count <= MOST_NODES && tables->condition_count <= MOST_CONDITIONS;
}

typedef struct {
    Sampling sampling;
    const Amendments *given;
    bool is_lenient;
} Fitting;

/* Among the samples from `first` on. If `marks`, the next table has them. */
static size_t count_misjudged(Fitting *fitting, const cop_fuzz_op *strict, size_t first, bool marks)
{
    Sampling *sampling = &fitting->sampling;
    size_t count = 0;
    for (size_t i = first; i < sampling->samples.count && count < MOST_MISJUDGED; i++) {
        Sample *sample = &sampling->samples.items[i];
        RowLabel label = label_of(sampling, sample, fitting->is_lenient);
        if (label == ROW_IDLE || cop_fuzz_meets(strict, sample->values) == (label == ROW_WORKS))
            continue;
        if (marks && count == 0)
            widen_relevance(sampling, sample->values);
        sample->is_urgent |= marks;
        count++;
    }
    return count;
}

/* Whether only the guard could tell what the new conditions make of some sample. */
static bool is_unclear(const Sampling *sampling, const cop_fuzz_op *strict)
{
    EACH (sample, sampling->samples) {
        for (int32_t i = sampling->tables.condition_count; i < strict->condition_count; i++) {
            Working working = {.op = strict, .values = sample->values};
            if (cop_fuzz_work_out(&working, strict->conditions[i]).state == NOT_KNOWN)
                return true;
        }
    }
    return false;
}

/* Whether some place has failed so often, and never been safe. */
static bool is_hopeless(const Sampling *sampling, size_t failures)
{
    for (size_t i = 0; i < sampling->gate_count; i++) {
        if (!sampling->can_be_safe[i] && sampling->failures[i] >= failures)
            return true;
    }
    return false;
}

/* Where nearly every call has a later fault, as for want of a context that cannot be made, the few
 * that work fit all sorts of clauses. Those that get past the assertion then tell more. */
static bool refuses_most_passers(const Sampling *sampling, const cop_fuzz_op *strict)
{
    size_t refused = 0;
    EACH (values, sampling->passers)
        refused += !cop_fuzz_meets(strict, *values);
    return refused >= MOST_MISJUDGED && refused * 2 > sampling->passers.count;
}

typedef enum { CLAUSES_HOLD, CLAUSES_MISJUDGE, CLAUSES_UNUSABLE } Standing;

static Standing try_clauses(Fitting *fitting, const Amendments *clauses, bool learns)
{
    Sampling *sampling = &fitting->sampling;
    Amendments all = amendments_joined(&sampling->arena, fitting->given, clauses);
    cop_fuzz_op strict;
    if (!amended_tables(sampling->blueprint, &all, &strict) || is_unclear(sampling, &strict) ||
        refuses_most_passers(sampling, &strict))
        return CLAUSES_UNUSABLE;
    size_t known = sampling->samples.count;
    if (count_misjudged(fitting, &strict, 0, learns) > 0)
        return CLAUSES_MISJUDGE;

    /* A repair under the new clauses ends at their very edge. */
    add_samples(sampling, &sampling->tables, FRESH_CALLS);
    add_samples(sampling, &strict, FRESH_CALLS / 2);
    return count_misjudged(fitting, &strict, known, true) > 0 ? CLAUSES_MISJUDGE : CLAUSES_HOLD;
}

static Amendments separate(Fitting *fitting)
{
    Blueprint *blueprint = fitting->sampling.blueprint;
    bool must_strike = false;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && time(NULL) <= fitting->sampling.deadline;
         attempt++) {
        Arena scratch = {0};
        Table *table = table_of(&scratch, &fitting->sampling, fitting->is_lenient);
        if (must_strike)
            strike_unspellable_columns(blueprint->unit, table);
        Amendments bare = separating_clauses(blueprint->arena, table),
                   clauses = with_null_tests(blueprint, &bare);

        arena_free(&scratch);
        if (clauses.count == 0)
            break;
        Standing verdict = try_clauses(fitting, &clauses, true);
        if (verdict == CLAUSES_HOLD)
            return clauses;
        if (verdict == CLAUSES_UNUSABLE && must_strike)
            break;
        must_strike |= verdict == CLAUSES_UNUSABLE;
    }
    return (Amendments){0};
}

/* If each call that comes there overruns this block or another, clauses could only forbid all work.
 */
static bool lacks_working_call(const Sampling *sampling)
{
    EACH (sample, sampling->samples) {
        if (sample->has_come && !sample->fails)
            return false;
    }
    return sampling->fault->end == ENDED_OVERRUN && sampling->fault->gate;
}

static Amendments best_clauses(Fitting *fitting, const Hints *hints)
{
    EACH (hint, *hints) {
        if (try_clauses(fitting, hint, false) == CLAUSES_HOLD)
            return *hint;
    }
    return lacks_working_call(&fitting->sampling) ? (Amendments){0} : separate(fitting);
}

Amendments fitted_remedy(Blueprint *blueprint, Runner *runner, Cause *cause,
                         const Amendments *given, const Hints *hints, time_t deadline)
{
    Fitting fitting = {
        {.blueprint = blueprint, .runner = runner, .cause = cause, .deadline = deadline},
        given,
        false};
    Sampling *sampling = &fitting.sampling;
    Amendments clauses = {0};
    if (is_waiting(&cause->crashes.items[0]->stop) ||
        !amended_tables(blueprint, given, &sampling->tables))
        return clauses;
    open_sampling(sampling);
    bool has_failed = false;
    EACH (sample, sampling->samples)
        has_failed |= sample->fails;
    for (int turn = 0; turn < 2 && clauses.count == 0 && has_failed && !is_hopeless(sampling, 1);
         turn++) {
        fitting.is_lenient = turn;
        clauses = best_clauses(&fitting, hints);
    }

    if (clauses.count == 0 && has_failed && sampling->fault->end == ENDED_DIVISION) {
        walk_among_working(sampling);
        clauses = separate(&fitting);
    }

    cause->is_body_wrong = clauses.count == 0 && is_hopeless(sampling, MANY_FAILURES);
    arena_free(&sampling->arena);
    return clauses;
}
