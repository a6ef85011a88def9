#include "fuzz/mending/samples.h"

#include <string.h>

enum { FIRST_CALLS = 300, MORE_CALLS = 900, MOST_RAISES = 3, SECONDS_PER_CAUSE = 40, MODEST = 64 };

static void note_gates(Sampling *sampling, const CallOutcome *outcome, const int64_t *values,
                       Sample *sample)
{
    const Stop *fault = sampling->fault;
    int64_t count = fault->end == ENDED_OVERRUN
                        ? cop_fuzz_extent(&sampling->tables, values, fault->block).count
                        : 0;
    for (size_t i = 0; i < sampling->gate_count; i++) {
        bool fails_there =
            outcome->stop.gate == sampling->runner->board->gates[i] && is_fault(outcome->stop.end);
        fails_there |= fault->end == ENDED_OVERRUN ? outcome->needs[i] > count : sample->fails;
        sample->has_come |= outcome->has_passed[i];
        sample->needs[i] = outcome->has_returned ? outcome->needs[i] : 0;
        sampling->failures[i] += fails_there;
        sampling->can_be_safe[i] |=
            !fails_there && (fault->end == ENDED_OVERRUN || !sample->has_empty_data) &&
            (outcome->has_passed[i] || (!fault->gate && outcome->has_returned));
    }
    if (sample->has_come && outcome->stop.end == ENDED_WELL) {
        bool differs =
            sampling->success != SUCCESS_UNKNOWN && sampling->success_result != sample->result;
        sampling->success =
            differs || sampling->success == SUCCESS_VARIES ? SUCCESS_VARIES : SUCCESS_KNOWN;
        sampling->success_result = sample->result;
    }
}

/* Data that is used as a narrower dtype than it has is no fault, but hardly what the op is for. */
static bool is_beside_the_point(const Sampling *sampling, const CallOutcome *outcome,
                                const int64_t *values)
{
    const Stop *fault = sampling->fault;
    return fault->end == ENDED_OVERRUN && sampling->tables.blocks[fault->block].format &&
           outcome->width > 1 &&
           outcome->width < cop_fuzz_extent(&sampling->tables, values, fault->block).size;
}

/* A required buffer of no elements may be NULL, and then the harness sees nothing of it. */
static bool has_empty_buffer(const Sampling *sampling, const int64_t *values)
{
    const Blueprint *blueprint = sampling->blueprint;
    for (int32_t i = 0; i < sampling->tables.block_count; i++) {
        const Piece *pointer = blueprint->of_blocks.items[i]->parent;
        if (sampling->tables.blocks[i].is_data && pointer && pointer->is_subject &&
            subject_at(blueprint->contract, pointer->subject)->kind->presence ==
                PRESENCE_REQUIRED &&
            cop_fuzz_extent(&sampling->tables, values, i).count == 0)
            return true;
    }
    return false;
}

/* Makes the call, unless it has been made. Returns its outcome, or NULL. A number that no narrow
 * type holds may work only because it wraps, and a large one may fail for another reason. */
static const CallOutcome *try_call(Sampling *sampling, const int64_t *values)
{
    size_t size = (size_t)sampling->tables.variable_count * sizeof *values;
    uint64_t digest = hash_bytes(values, size);
    bool *is_seen = MAP_SLOT(&sampling->arena, &sampling->seen, digest, bool);
    uint64_t magnitude =
        sampling->fault->is_huge ? 0 : cop_fuzz_magnitude(&sampling->tables, values);
    if (*is_seen || magnitude > INT16_MAX || !cop_fuzz_meets(&sampling->tables, values))
        return NULL;
    *is_seen = true;
    const CallOutcome *outcome = runner_call(sampling->runner, values);
    Sample sample = {.fails = is_of_cause(sampling->cause, &outcome->stop),
                     .has_used_data = outcome->has_used_data,
                     .has_empty_data =
                         outcome->has_empty_data || has_empty_buffer(sampling, values),
                     .result = outcome->result};
    bool has_other_fault = !sample.fails && is_fault(outcome->stop.end);
    if (sample.fails ? magnitude > HUGE_CALL
                     : !has_other_fault && (outcome->stop.end != ENDED_WELL ||
                                            is_beside_the_point(sampling, outcome, values)))
        return outcome;
    note_gates(sampling, outcome, values, &sample);
    if (has_other_fault && !(sample.has_come && sampling->fault->end == ENDED_ASSERTION))
        return outcome;
    sample.values = memcpy(arena_alloc(&sampling->arena, size + 1), values, size);
    if (has_other_fault)
        PUSH(&sampling->arena, sampling->passers, sample.values);
    else
        PUSH(&sampling->arena, sampling->samples, sample);
    return outcome;
}

/* After an overrun, of this block or another, a call with just enough room is made too. */
static void try_and_grow(Sampling *sampling)
{
    Generator *generator = &sampling->generator;
    const Stop *fault = sampling->fault;
    for (int i = 0; i <= MOST_RAISES && cop_fuzz_repair(generator); i++) {
        const CallOutcome *outcome = try_call(sampling, generator->values);
        if (!outcome || outcome->stop.end != ENDED_OVERRUN || outcome->stop.detail < 0)
            return;
        int64_t need = outcome->stop.detail + 1;
        bool is_watched = have_one_cause(&outcome->stop, fault);
        for (size_t gate = 0; is_watched && gate < MOST_GATES; gate++)
            need = outcome->needs[gate] > need ? outcome->needs[gate] : need;
        need = is_watched ? need - (cop_fuzz_roll(generator, 4) == 0) : need * 2 + MODEST;
        if (!cop_fuzz_raise(generator, sampling->tables.blocks[outcome->stop.block].count, need))
            return;
    }
}

/* -1 if there is none. */
static int32_t some_relevant_variable(Sampling *sampling)
{
    int32_t picked = -1;
    size_t total = 0;
    for (int32_t i = 0; i < sampling->tables.variable_count; i++) {
        size_t weight = sampling->is_relevant[i] ? (size_t)sampling->tables.variables[i].weight : 0;
        total += weight;
        if (weight > 0 && cop_fuzz_roll(&sampling->generator, total) < weight)
            picked = i;
    }
    return picked;
}

/* Calls that come to the faulting code say the most, so they are preferred. */
static const int64_t *some_base(Sampling *sampling)
{
    Generator *generator = &sampling->generator;
    const Crashes *crashes = &sampling->cause->crashes;
    if (sampling->samples.count == 0 || cop_fuzz_roll(generator, 8) == 0) {
        const Crash *crash = crashes->items[cop_fuzz_roll(generator, crashes->count)];
        return cop_fuzz_roll(generator, 2) ? crash->values : crash->found;
    }
    const Sample *sample = NULL;
    for (int attempt = 0; attempt < 3; attempt++) {
        sample = &sampling->samples.items[cop_fuzz_roll(generator, sampling->samples.count)];
        if (sample->has_come && cop_fuzz_magnitude(&sampling->tables, sample->values) <= MODEST)
            break;
    }
    return sample->values;
}

void add_samples(Sampling *sampling, const cop_fuzz_op *tables, size_t calls)
{
    enum { COST_OF_HANG = 8 };
    Generator *generator = &sampling->generator;
    generator->op = tables;
    calls /= sampling->fault->end == ENDED_HANG ? COST_OF_HANG : 1;
    for (size_t i = 0; i < calls && time(NULL) <= sampling->deadline; i++) {
        uint32_t sort = cop_fuzz_roll(generator, 16);
        cop_fuzz_take(generator, some_base(sampling));
        if (sort == 0)
            cop_fuzz_invent(generator);
        if (sort < 5)
            cop_fuzz_vary(generator);
        for (uint32_t changes = sort < 4 ? 0 : 1 + sort % 3; changes > 0; changes--) {
            int32_t variable = some_relevant_variable(sampling);
            if (variable >= 0)
                cop_fuzz_vary_one(generator, variable);
        }
        try_and_grow(sampling);
    }
}

static void shuffle_samples(Sampling *sampling)
{
    Sample *samples = sampling->samples.items;
    for (size_t count = sampling->samples.count; count > 1; count--) {
        size_t other = cop_fuzz_roll(&sampling->generator, count);
        Sample last = samples[count - 1];
        samples[count - 1] = samples[other];
        samples[other] = last;
    }
}

void walk_among_working(Sampling *sampling)
{
    enum { STEPS = 4000, WIDEST = 10 };
    Generator *generator = &sampling->generator;
    const cop_fuzz_op *tables = generator->op = &sampling->tables;
    const int64_t *here = NULL;
    EACH (sample, sampling->samples)
        here = !here && sample->has_come && !sample->fails ? sample->values : here;
    for (int step = 0; here && step < STEPS && time(NULL) <= sampling->deadline; step++) {
        int32_t variable = (int32_t)cop_fuzz_roll(generator, (size_t)tables->variable_count);
        size_t known = sampling->samples.count;
        cop_fuzz_take(generator, here);
        if (tables->variables[variable].count == 0 &&
            cop_fuzz_settle(generator, variable, (int64_t)cop_fuzz_roll(generator, WIDEST) - 1) &&
            cop_fuzz_repair(generator))
            try_call(sampling, generator->values);
        if (sampling->samples.count == known)
            continue;
        const Sample *sample = &LAST(sampling->samples);
        sampling->is_relevant[variable] |= sample->fails;
        here = sample->has_come && !sample->fails ? sample->values : here;
    }

    /* A table has room for the first few hundred. */
    shuffle_samples(sampling);
}

void widen_relevance(Sampling *sampling, const int64_t *values)
{
    if (time(NULL) <= sampling->deadline)
        mark_relevant(sampling->runner, sampling->fault, values, sampling->is_relevant);
}

/* In the smallest call, a stride may be used for no step at all. */
static void widen_by_busy_samples(Sampling *sampling)
{
    for (int wants_failing = 0; wants_failing < 2; wants_failing++) {
        const Sample *busiest = NULL;
        EACH (sample, sampling->samples) {
            if (sample->has_come && sample->fails == wants_failing &&
                cop_fuzz_magnitude(&sampling->tables, sample->values) <= SMALL_CALL &&
                (!busiest || sample->needs[0] >= busiest->needs[0]))
                busiest = sample;
        }
        if (busiest)
            widen_relevance(sampling, busiest->values);
    }
}

static void watch_crashes(Sampling *sampling)
{
    const Stop *stops[MOST_GATES];
    sampling->gate_count = 0;
    EACH (crash, sampling->cause->crashes) {
        bool is_new = sampling->gate_count < MOST_GATES;
        for (size_t i = 0; is_new && i < sampling->gate_count; i++)
            is_new = stops[i]->gate != (*crash)->stop.gate;
        if (is_new)
            stops[sampling->gate_count++] = &(*crash)->stop;
        for (int32_t i = 0; i < sampling->tables.variable_count; i++)
            sampling->is_relevant[i] |= (*crash)->is_relevant[i];
    }
    runner_watch(sampling->runner, stops, sampling->gate_count);
}

void open_sampling(Sampling *sampling)
{
    const Board *board = sampling->runner->board;
    const Crashes *crashes = &sampling->cause->crashes;
    sampling->fault = &crashes->items[0]->stop;
    if (sampling->deadline > time(NULL) + SECONDS_PER_CAUSE)
        sampling->deadline = time(NULL) + SECONDS_PER_CAUSE;
    sampling->generator.dictionary = &board->dictionary;
    sampling->generator.dice = crashes->count;
    sampling->runner->op = sampling->tables;
    watch_crashes(sampling);
    EACH (crash, *crashes) {
        try_call(sampling, (*crash)->values);
        try_call(sampling, (*crash)->found);
    }
    EACH (sample, sampling->samples)
        sample->is_urgent = true;
    for (size_t i = 0; i < board->working_count && i < MOST_SPECIMENS; i++)
        try_call(sampling, board->working[i].values);
    add_samples(sampling, &sampling->tables, FIRST_CALLS);
    widen_by_busy_samples(sampling);
    add_samples(sampling, &sampling->tables, MORE_CALLS);
}

static bool is_own_failure(const Sampling *sampling, const Sample *sample)
{
    Ending ending = sampling->blueprint->contract->ending;
    bool looks_like_one = ending == ENDING_NULL || ending == ENDING_FALSE ? sample->result == 0
                          : ending == ENDING_CODE && sampling->success_result != 0
                              ? sample->result < 0
                              : true;
    return looks_like_one && sampling->success == SUCCESS_KNOWN &&
           sample->result != sampling->success_result;
}

RowLabel label_of(const Sampling *sampling, const Sample *sample, bool is_lenient)
{
    if (sample->fails || sample->has_come)
        return sample->fails ? ROW_FAILS : ROW_WORKS;
    bool is_idle = is_own_failure(sampling, sample) ||
                   (sample->has_empty_data && (is_lenient || !sample->has_used_data));
    for (int32_t i = 0;
         is_lenient && sampling->fault->end == ENDED_OVERRUN && i < sampling->tables.variable_count;
         i++) {
        const cop_fuzz_variable *variable = &sampling->tables.variables[i];
        is_idle |= sampling->is_relevant[i] && variable->count == 0 && sample->values[i] < 0;
    }
    return is_idle ? ROW_IDLE : ROW_WORKS;
}
