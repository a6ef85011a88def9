/* Makes a call that shows a fault as small as it can be. */
#include <stdlib.h>

#include "analysis/trials/trials.h"

enum { MOST_PASSES = 3, MOST_RUNS = 400, COST_OF_OTHER_FAULT = 1000, COST_OF_SCALAR = 4 };

/* Of the last run. A call with one fault is the clearest, and 1 is as plain a size as 0. */
static int64_t cost_of_run(Trials *trials, Topic topic)
{
    Machine *machine = &trials->machine;
    int64_t cost = 0;
    for (size_t i = 0; i < machine->outcome.mishap_count; i++)
        cost += is_same_topic(machine->mishaps[i].topic, topic) ? 0 : COST_OF_OTHER_FAULT;
    EACH (region, machine->regions) {
        bool is_plain = (*region)->subject == topic.subject || (*region)->count > 0;
        cost += ((*region)->kind == REGION_DIMS ? 2 : 1) * llabs((*region)->count) +
                (is_plain ? 0 : COST_OF_SCALAR);
    }
    EACH (each, machine->memory.inputs) {
        const Input *input = *each;
        if (input->bit & machine->outcome.relevant && input->type.category != TYPE_POINTER &&
            !input->dtype) {
            int64_t value = (int32_t)chosen_value(&machine->memory, input);
            cost += value < 0 ? 1 - value : value;
        }
    }
    return cost;
}

/* Without an input, it tries the call as it is, or later with the dtypes that its run has used. */
static bool improve(Trials *trials, Trial *trial, int64_t *best, const Input *input, int64_t value)
{
    Call call;
    copy_call(&call, &trial->call);
    start_repair(&trials->repair, &call);
    if (input)
        settle(&trials->repair, input, value);
    else if (*best < INT64_MAX)
        grant_wishes(trials);
    const Mishap *mishap =
        try_call(trials, &call) ? mishap_on(&trials->machine, trial->mishap.topic) : NULL;
    int64_t cost = mishap ? cost_of_run(trials, mishap->topic) : INT64_MAX;
    if (cost >= *best)
        return false;
    *best = cost;
    copy_call(&trial->call, &call);
    trial->mishap = *mishap;
    trial->relevant = trials->machine.outcome.relevant;
    return true;
}

static bool improve_input(Trials *trials, Trial *trial, int64_t *best, const Input *input)
{
    trials->machine.memory.call = &trial->call;
    int64_t old = (int32_t)chosen_value(&trials->machine.memory, input);
    const int64_t smaller[] = {0, 1, -1, old / 2, old > 0 ? old - 1 : old + 1};
    for (size_t i = 0; i < COUNT(smaller); i++) {
        bool is_smaller = smaller[i] != old && llabs(smaller[i]) <= (old ? llabs(old) : 1) &&
                          (smaller[i] >= 0 || old < 0);
        if (is_smaller && improve(trials, trial, best, input, smaller[i]))
            return true;
    }
    return false;
}

void shrink(Trials *trials, Trial *trial)
{
    Machine *machine = &trials->machine;
    long most_steps = machine->most_steps;
    int64_t best = INT64_MAX;
    size_t last_run = trials->runs + MOST_RUNS;
    trials->budget = TRIAL_BUDGET / 2;
    machine->most_steps = LONGEST_RUN;
    while (improve(trials, trial, &best, NULL, 0) && machine->outcome.wish_count > 0) {
    }
    for (Hint advice = machine->outcome.advice;
         advice.input && improve(trials, trial, &best, advice.input, advice.value);)
        advice = machine->outcome.advice;
    bool has_improved = true;
    for (int pass = 0; pass < MOST_PASSES && has_improved; pass++) {
        has_improved = false;
        for (size_t i = 0;
             i < machine->memory.inputs.count && trials->runs < last_run && trials->budget > 0;
             i++) {
            const Input *input = machine->memory.inputs.items[i];
            if ((input->bit & trial->relevant || (input->is_size && input->bit)) &&
                input->type.category != TYPE_POINTER && !input->dtype)
                has_improved |= improve_input(trials, trial, &best, input);
        }
    }
    machine->most_steps = most_steps;
}
