#include "fuzz/running/crashes.h"

#include <string.h>
#include <time.h>

enum { MOST_PASSES = 8, MOST_TRIED = 6, SECONDS_TO_SHRINK = 20 };

typedef struct {
    Runner *runner;
    Crash *crash;
    Generator generator;
    time_t deadline; /* for an op whose calls are slow */
} Shrinker;

bool have_one_cause(const Stop *one, const Stop *other)
{
    return one->end == other->end && (one->end == ENDED_OVERRUN ? one->block == other->block
                                                                : one->address == other->address);
}

static bool is_same_fault(const Stop *one, const Stop *other)
{
    return have_one_cause(one, other) && one->address == other->address;
}

static int32_t place_among_choices(const cop_fuzz_op *op, int32_t variable, int64_t value)
{
    const cop_fuzz_variable *domain = &op->variables[variable];
    int32_t place = 0;
    while (place < domain->count && op->constants[domain->first + place] != value)
        place++;
    return place;
}

/* What is not part of the call weighs little, so that no dim past the rank holds the rank up. */
static double cost_of(const cop_fuzz_op *op, const int64_t *values)
{
    double cost = 0;
    for (int32_t i = 0; i < op->variable_count; i++) {
        double own = op->variables[i].count > 0 ? place_among_choices(op, i, values[i]) / 4.0
                     : values[i] < 0            ? 0.5 - (double)values[i]
                                                : (double)values[i];
        const double huge = HUGE_CALL;
        own = own > huge ? huge + own / huge / huge : own;
        bool is_live = own == 0 || cop_fuzz_number(op, values, op->variables[i].is_live, 1);
        cost += own / (!is_live ? 1024 : op->variables[i].is_size ? 1 : 16);
    }
    return cost;
}

/* Takes the generator's call if it has the fault. */
static bool still_fails(Shrinker *shrinker)
{
    Crash *crash = shrinker->crash;
    if (time(NULL) > shrinker->deadline)
        return false;
    const CallOutcome *outcome = runner_call(shrinker->runner, shrinker->generator.values);
    if (!is_same_fault(&outcome->stop, &crash->stop))
        return false;
    bool is_slow = crash->stop.is_slow;
    crash->stop = outcome->stop;
    crash->stop.is_slow |= is_slow;
    memcpy(crash->values, shrinker->generator.values,
           (size_t)shrinker->runner->op.variable_count * sizeof *crash->values);
    return true;
}

/* With `all_alike`, each number that has the same value changes too. */
static bool improves_with(Shrinker *shrinker, int32_t variable, int64_t value, bool all_alike)
{
    const cop_fuzz_op *op = &shrinker->runner->op;
    const int64_t *old = shrinker->crash->values;
    Generator *generator = &shrinker->generator;
    cop_fuzz_take(generator, old);
    for (int32_t i = 0; all_alike && i < op->variable_count; i++) {
        if (old[i] == old[variable] && op->variables[i].count == 0)
            cop_fuzz_settle(generator, i, value);
    }
    return value != old[variable] && cop_fuzz_settle(generator, variable, value) &&
           cop_fuzz_repair(generator) && cost_of(op, generator->values) < cost_of(op, old) &&
           still_fails(shrinker);
}

static bool improve_number(Shrinker *shrinker, int32_t variable)
{
    const int64_t *own = &shrinker->crash->values[variable], old = *own;
    if (old == 0 || improves_with(shrinker, variable, 0, false))
        return old != 0;
    const int64_t small[] = {1, -1, 2};
    for (size_t i = 0; i < 2 * COUNT(small); i++) {
        if (improves_with(shrinker, variable, small[i / 2], i % 2))
            return true;
    }
    for (int64_t step = old / 2; step != 0;) {
        if (*own / 2 == 0 || !improves_with(shrinker, variable, *own - step, false))
            step /= 2;
    }
    return *own != old || improves_with(shrinker, variable, old - old / 2, true) ||
           improves_with(shrinker, variable, old > 0 ? old - 1 : old + 1, true);
}

static bool improve(Shrinker *shrinker, int32_t variable)
{
    const cop_fuzz_op *op = &shrinker->runner->op;
    const cop_fuzz_variable *domain = &op->variables[variable];
    int32_t place = place_among_choices(op, variable, shrinker->crash->values[variable]);
    for (int32_t i = 0; i < place && i < MOST_TRIED; i++) {
        if (improves_with(shrinker, variable, op->constants[domain->first + i], false))
            return true;
    }
    return domain->count == 0 && improve_number(shrinker, variable);
}

/* A reader takes each 0 for part of the cause, so only those stay that are. */
static void avoid_zeros(Shrinker *shrinker)
{
    const cop_fuzz_op *op = &shrinker->runner->op;
    for (int32_t i = op->variable_count; i-- > 0;) {
        const int64_t *values = shrinker->crash->values;
        const cop_fuzz_variable *domain = &op->variables[i];
        cop_fuzz_take(&shrinker->generator, values);
        if (values[i] == 0 && domain->count == 0 && (domain->is_size || domain->row_length == 0) &&
            cop_fuzz_settle(&shrinker->generator, i, 1) && cop_fuzz_repair(&shrinker->generator) &&
            cop_fuzz_magnitude(op, shrinker->generator.values) <=
                cop_fuzz_magnitude(op, values) + 1)
            still_fails(shrinker);
    }
}

static void shrink(Runner *runner, Crash *crash)
{
    Shrinker shrinker = {runner, crash, {.op = &runner->op}, time(NULL) + SECONDS_TO_SHRINK};
    bool has_improved = true;
    for (int pass = 0; pass < MOST_PASSES && has_improved; pass++) {
        has_improved = false;
        for (int32_t i = 0; i < runner->op.variable_count; i++)
            has_improved |= improve(&shrinker, i);
    }
    avoid_zeros(&shrinker);
}

static int64_t other_value(const cop_fuzz_op *op, int32_t variable, int64_t old, int32_t attempt)
{
    static const int64_t STEPS[MOST_TRIED] = {1, -1, 3, 8, -3, 0};
    const cop_fuzz_variable *domain = &op->variables[variable];
    if (domain->count > 0)
        return op->constants[domain->first + attempt % domain->count];
    return STEPS[attempt] ? (int64_t)((uint64_t)old + (uint64_t)STEPS[attempt]) : 0;
}

void mark_relevant(Runner *runner, const Stop *fault, const int64_t *values, bool *is_relevant)
{
    const cop_fuzz_op *op = &runner->op;
    Generator generator = {.op = op};
    time_t deadline = time(NULL) + SECONDS_TO_SHRINK;
    const CallOutcome usual = *runner_call(runner, values);
    for (int32_t i = 0; i < op->variable_count && time(NULL) <= deadline; i++) {
        if (!cop_fuzz_number(op, values, op->variables[i].is_live, 1))
            continue;
        for (int32_t attempt = 0;
             attempt < MOST_TRIED && !is_relevant[i] && op->variables[i].weight > 0; attempt++) {
            int64_t value = other_value(op, i, values[i], attempt);
            cop_fuzz_take(&generator, values);
            if (value == values[i] || !cop_fuzz_settle(&generator, i, value) ||
                !cop_fuzz_repair(&generator) || generator.values[i] != value)
                continue;
            const CallOutcome *outcome = runner_call(runner, generator.values);
            CallEnd end = outcome->stop.end;
            bool fails = have_one_cause(&outcome->stop, fault);
            is_relevant[i] = (fails || end == ENDED_WELL) &&
                             (fails != have_one_cause(&usual.stop, fault) ||
                              memcmp(outcome->needs, usual.needs, sizeof usual.needs) != 0);
        }
    }
}

/* What could not be shrunk bears on the fault, even if each other value has a fault too. */
static void mark_unshrunk(const cop_fuzz_op *op, Crash *crash)
{
    for (int32_t i = 0; i < op->variable_count; i++) {
        const cop_fuzz_variable *domain = &op->variables[i];
        int64_t value = crash->values[i];
        bool is_plain =
            domain->count > 0 ? value == op->constants[domain->first] : value == 0 || value == 1;
        crash->is_relevant[i] |=
            !is_plain && cop_fuzz_number(op, crash->values, domain->is_live, 1);
    }
}

/* A buffer of no elements may be NULL. To follow that is an overrun, and is told as one. */
static void prefer_overrun(Runner *runner, Specimen *specimen)
{
    const cop_fuzz_op *op = &runner->op;
    Generator generator = {.op = op};
    cop_fuzz_take(&generator, specimen->call.values);
    for (int32_t i = 0; i < op->variable_count; i++) {
        if (op->variables[i].weight == 0 && op->variables[i].count > 0)
            cop_fuzz_settle(&generator, i, op->constants[op->variables[i].first]);
    }
    runner_watch(runner, NULL, 0);
    const Stop *stop = &runner_call(runner, generator.values)->stop;
    if (stop->end == ENDED_OVERRUN) {
        specimen->stop = *stop;
        memcpy(specimen->call.values, generator.values, sizeof generator.values);
    }
}

static Crash *examined(Runner *runner, const Specimen *specimen)
{
    Arena *arena = &runner->arena;
    size_t count = (size_t)runner->op.variable_count, size = count * sizeof(int64_t);
    Crash *crash = NEW(arena, Crash);
    *crash = (Crash){.stop = specimen->stop,
                     .found = memcpy(arena_alloc(arena, size + 1), &specimen->call, size),
                     .values = memcpy(arena_alloc(arena, size + 1), &specimen->call, size),
                     .is_relevant = NEW_ARRAY(arena, bool, count + 1)};
    runner_watch(runner, &(const Stop *){&specimen->stop}, 1);
    if (!is_waiting(&crash->stop)) {
        shrink(runner, crash);
        mark_relevant(runner, &crash->stop, crash->values, crash->is_relevant);
    }
    mark_unshrunk(&runner->op, crash);

    /* A fault that takes an earlier call's leftovers cannot be shown by one call. */
    runner_rest(runner);
    runner->board->wants_frames = true;
    const CallOutcome *outcome = runner_call(runner, crash->values);
    runner->board->wants_frames = false;
    if (!is_same_fault(&outcome->stop, &crash->stop))
        return NULL;
    crash->frames = frames_of(runner, outcome);
    return crash;
}

/* A huge index goes so far that it may land anywhere. */
static bool is_known(const Crashes *crashes, const Stop *stop)
{
    EACH (crash, *crashes) {
        if (is_same_fault(&(*crash)->stop, stop) ||
            (stop->is_huge && stop->address == (*crash)->stop.address))
            return true;
    }
    return false;
}

static Crash *same_among(const Crashes *crashes, const Stop *stop)
{
    EACH (crash, *crashes) {
        if (is_same_fault(&(*crash)->stop, stop) && (*crash)->stop.is_huge == stop->is_huge)
            return *crash;
    }
    return NULL;
}

Crashes crashes_of(Runner *runner, const Crashes *settled)
{
    Board *board = runner->board;
    Crashes crashes = {0};
    for (size_t turn = 0; !runner->problem && turn < 2 * board->crash_count; turn++) {
        Specimen *specimen = &board->crashes[turn % board->crash_count];
        if (specimen->stop.end == ENDED_NULL && turn < board->crash_count)
            prefer_overrun(runner, specimen);
        if (specimen->stop.is_huge != (turn >= board->crash_count) ||
            is_known(&crashes, &specimen->stop))
            continue;
        Crash *crash = same_among(settled, &specimen->stop);
        crash = crash ? crash : examined(runner, specimen);
        board->tally.unrepeated +=
            !crash && (!specimen->stop.follows_cut || !is_waiting(&specimen->stop));
        if (crash)
            PUSH(&runner->arena, crashes, crash);
    }
    runner_rest(runner);
    return crashes;
}
