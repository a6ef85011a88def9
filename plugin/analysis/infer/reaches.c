#include "analysis/infer/reaches.h"

enum { FRESH_CALLS = 240 };

static void observe(Trials *trials, const Call *call)
{
    Reaches *reaches = trials->observer;
    const Machine *machine = &trials->machine;
    size_t count = machine->memory.assumptions->contract->params.count;
    Measurement run = {NULL, machine->outcome.relevant, NEW_ARRAY(&trials->arena, Reach, count)};
    for (size_t i = 0; i < count; i++)
        run.reaches[i].reach = -1;
    EACH (each, machine->regions) {
        const Region *region = *each;
        if (region->kind != REGION_BUFFER || region->subject >= count)
            continue;
        run.reaches[region->subject] = (Reach){region->reach, region->is_underrun};
        reaches->is_written[region->subject] |= region->is_written;
        reaches->is_passed_on[region->subject] |= region->is_passed_on;
    }
    size_t size = call->count * sizeof *call->values;
    if (machine->outcome.state != RUN_SUCCEEDED || machine->outcome.overflowed ||
        map_get_bytes(&reaches->seen, call->values, size))
        return;
    map_put_bytes(&trials->arena, &reaches->seen, call->values, size, reaches);
    if (reaches->runs.count == MOST_MEASUREMENTS && !machine->outcome.has_new_coverage)
        return;
    reaches->runs.count -= reaches->runs.count == MOST_MEASUREMENTS;
    run.call = NEW(&trials->arena, Call);
    copy_call(run.call, call);
    PUSH(&trials->arena, reaches->runs, run);
}

/* A call that is made up afresh has numbers from 1 to 3. In a wider one, a few are up to 9. */
static void try_fresh_call(Trials *trials, uint64_t number, bool is_wider)
{
    Call call = {.seed = 2 * number + !is_wider};
    start_repair(&trials->repair, &call);
    EACH (input, trials->machine.memory.inputs) {
        if (is_wider && (*input)->type.category == TYPE_INTEGER && !(*input)->object->is_data &&
            roll(&trials->dice, 6) == 0)
            settle(&trials->repair, *input, 4 + (int64_t)roll(&trials->dice, 6));
    }
    try_call(trials, &call);
}

/* Small calls do not show that a loop works in blocks, stops at a limit or goes round a ring. */
static void try_long_calls(Trials *trials)
{
    static const int64_t LONG_COUNTS[] = {70, 300};
    size_t count = trials->machine.memory.inputs.count;
    for (size_t turn = 0; turn < count * COUNT(LONG_COUNTS) && trials->budget > 0; turn++) {
        Input *input = trials->machine.memory.inputs.items[turn % count];
        if (input->type.category != TYPE_INTEGER || input->object->is_data)
            continue;
        Call call = {.seed = 2 * turn + 1};
        start_repair(&trials->repair, &call);
        settle(&trials->repair, input, LONG_COUNTS[turn / count]);
        try_call(trials, &call);
    }
}

/* The search adds the numbers that the body's tests ask for, and zeros and negative ones. */
Reaches measure_reaches(Unit *unit, const Contract *probe)
{
    Reaches reaches = {.trials = trials_open(unit, probe),
                       .is_written = NEW_ARRAY(unit->arena, bool, probe->params.count),
                       .is_passed_on = NEW_ARRAY(unit->arena, bool, probe->params.count)};
    Trials *trials = reaches.trials;
    if (!trials)
        return reaches;
    trials->observe = observe;
    trials->observer = &reaches;
    trials->budget = 2L * TRIAL_BUDGET;
    for (uint64_t i = 0; i < FRESH_CALLS && trials->budget > 0; i++)
        try_fresh_call(trials, i, i % 2);
    trials->budget = TRIAL_BUDGET;
    try_long_calls(trials);
    trials->budget = TRIAL_BUDGET;
    trials->runs = 0;
    search_for_faults(trials, false);
    trials->observe = NULL;
    return reaches;
}
