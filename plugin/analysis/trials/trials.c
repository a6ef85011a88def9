#include "analysis/trials/trials.h"

enum {
    FEWEST_RUNS = 40,
    RUNS_PER_JUMP = 24,
    RUNS_PER_INPUT = 16,
    MOST_RUNS = 1500,
    MOST_KEPT = 200,
    MOST_ADVICE = 5,
    USUAL_OVERHEAD = 100,
    USUAL_STEPS = 40000,    /* of one run */
    HALF_OF_INT32 = 1 << 16 /* in bits */
};

Trials *trials_open(Unit *unit, const Contract *contract)
{
    const Routine *routine = own_routine(analysis_of(unit), contract->op->definition);
    const Assumptions *assumptions = routine->is_followable && !routine->binds_reference
                                         ? full_assumptions_of(unit, contract)
                                         : NULL;
    if (!assumptions || assumptions->is_too_large || routine->param_count != contract->params.count)
        return NULL;
    Arena arena = {0};
    Trials *trials = NEW(&arena, Trials);
    trials->arena = arena;
    trials->budget = TRIAL_BUDGET;
    machine_open(&trials->machine, &trials->arena, assumptions, routine);
    trials->repair = (Repair){.memory = &trials->machine.memory,
                              .dice = &trials->dice,
                              .conditions = &assumptions->follower.conditions};
    trials->machine.most_steps = USUAL_STEPS;
    return trials;
}

void trials_close(Trials *trials)
{
    if (!trials)
        return;
    machine_close(&trials->machine);
    Arena arena = trials->arena;
    arena_free(&arena);
}

const Mishap *mishap_on(const Machine *machine, Topic topic)
{
    for (size_t i = 0; i < machine->outcome.mishap_count; i++) {
        if (!machine->mishaps[i].is_doubted && is_same_topic(machine->mishaps[i].topic, topic))
            return &machine->mishaps[i];
    }
    return NULL;
}

static Trial *new_trial(Trials *trials, const Call *call)
{
    Trial *trial = NEW(&trials->arena, Trial);
    copy_call(&trial->call, call);
    trial->call.guidance = NULL;
    trial->relevant = trials->machine.outcome.relevant;
    return trial;
}

static Trial *known_fault(const Trials *trials, Topic topic)
{
    EACH (trial, trials->faults) {
        if (is_same_topic((*trial)->mishap.topic, topic))
            return *trial;
    }
    return NULL;
}

static void learn_from_run(Trials *trials, const Call *call)
{
    Machine *machine = &trials->machine;
    const Outcome *outcome = &machine->outcome;
    for (const Mishap *mishap = machine->mishaps; mishap < machine->mishaps + outcome->mishap_count;
         mishap++) {
        if (mishap->is_doubted || known_fault(trials, mishap->topic))
            continue;
        PUSH(&trials->arena, trials->faults, new_trial(trials, call));
        LAST(trials->faults)->mishap = *mishap;
    }
    bool is_quick = outcome->steps < USUAL_STEPS / 2 && !outcome->overflowed;
    if ((trials->kept.count == 0 || (outcome->has_new_coverage && is_quick)) &&
        trials->kept.count < MOST_KEPT)
        PUSH(&trials->arena, trials->kept, new_trial(trials, call));
    for (size_t i = 0; is_quick && i < outcome->hint_count && trials->hinted.count < MOST_KEPT;
         i++) {
        Trial *trial = new_trial(trials, call);
        trial->hint = machine->hints[i];
        PUSH(&trials->arena, trials->hinted, trial);
    }
}

bool try_call(Trials *trials, Call *call)
{
    Repair *repair = &trials->repair;
    Machine *machine = &trials->machine;
    machine->memory.call = call;
    machine->analysis->algebra.budget = FUNCTION_BUDGET;
    repair->steps = 0;
    bool has_run = finish_repair(repair) && machine_run(machine, call, repair->doubted);
    trials->budget -= repair->steps + (has_run ? machine->outcome.steps : 0) + USUAL_OVERHEAD;
    trials->runs++;
    if (!has_run)
        return false;
    trials->finished_runs +=
        machine->outcome.state != RUN_LOST && machine->outcome.state != RUN_TOO_LONG;
    learn_from_run(trials, call);
    if (trials->observe)
        trials->observe(trials, call);
    return true;
}

/* A run that has used no data was probably turned away by the body's own checks. */
static Hint advice_of_run(Trials *trials)
{
    Machine *machine = &trials->machine;
    const Outcome *outcome = &machine->outcome;
    bool is_idle =
        outcome->state == RUN_FAILED ||
        (!outcome->has_used_data && machine->regions.count > 0 && !outcome->has_idle_loop);
    if (outcome->advice.input || !is_idle)
        return outcome->advice;
    return hint_to_turn(machine, &outcome->last_test, roll(&trials->dice, 64));
}

bool grant_wishes(Trials *trials)
{
    const Outcome *outcome = &trials->machine.outcome;
    for (size_t i = 0; i < outcome->wish_count; i++)
        wish_for(&trials->repair, outcome->wishes[i].formula, outcome->wishes[i].dtype);
    return outcome->wish_count > 0;
}

static void try_with_advice(Trials *trials, Call *call)
{
    bool has_wished = false;
    for (int i = 0; try_call(trials, call) && i < MOST_ADVICE; i++) {
        if (!has_wished && grant_wishes(trials)) {
            has_wished = true;
            continue;
        }
        Hint advice = advice_of_run(trials);
        if (advice.input && advice.input->settled == trials->repair.number)
            advice = trials->machine.outcome.advice.input ? (Hint){0} : advice_of_run(trials);
        if (!advice.input || advice.input->settled == trials->repair.number)
            return;
        settle(&trials->repair, advice.input, advice.value);
    }
}

/* ---- Variations ----------------------------------------------------------------------------- */

/* NULL if there is none. */
static const Input *pick_input(Trials *trials, InputSet among)
{
    const Memory *memory = &trials->machine.memory;
    uint64_t count = (uint64_t)__builtin_popcountll(among);
    for (uint64_t skipped = count > 0 ? roll(&trials->dice, count) : 0; skipped > 0; skipped--)
        among &= among - 1;
    const Input *picked = NULL;
    uint64_t sharing = 0;
    for (size_t i = 0; among && i < memory->inputs.count; i++) {
        if (memory->inputs.items[i]->bit == (among & -among) && roll(&trials->dice, ++sharing) == 0)
            picked = memory->inputs.items[i];
    }
    return picked;
}

static int64_t other_value(Trials *trials, const Input *input, bool is_wide)
{
    static const int64_t USUAL[] = {0, 0, 1, 1, 2, 3, 4, 5, -1, -2},
                         WIDE[] = {6, 7, 8, 9, 12, 16, 17, -3, -4, -9};
    Machine *machine = &trials->machine;
    Dice *dice = &trials->dice;
    int64_t old = (int32_t)chosen_value(&machine->memory, input), value = 0;
    if (input->type.category == TYPE_POINTER || input->type.category == TYPE_BOOL)
        return !old;
    if (machine->capacities.count > 0 && trials->budget > TRIAL_BUDGET / 2 && roll(dice, 4) == 0) {
        machine->most_steps = LONGEST_RUN;
        return machine->capacities.items[roll(dice, machine->capacities.count)] +
               (int64_t)roll(dice, 3) - (int64_t)roll(dice, 4) / 3;
    }
    uint64_t sort = roll(dice, is_wide ? 4 : 12);
    value = sort == 0       ? WIDE[roll(dice, COUNT(WIDE))]
            : sort % 4 == 1 ? old + (roll(dice, 2) ? 1 : -1)
                            : USUAL[roll(dice, COUNT(USUAL))];
    bool may_be_negative =
        (input->type.is_signed || input->type.category == TYPE_REAL) && !input->is_size;
    return value < 0 && !may_be_negative ? -value : value;
}

static void change_an_input(Trials *trials, InputSet relevant, bool is_wide)
{
    const Inputs *free = &trials->machine.free_inputs;
    bool is_free =
        free->count > 0 &&
        roll(&trials->dice, free->count + (uint64_t)__builtin_popcountll(relevant)) < free->count;
    const Input *input =
        is_free ? free->items[roll(&trials->dice, free->count)] : pick_input(trials, relevant);
    if (!input)
        return;
    if (input->dtype) {
        wish_for(&trials->repair, input->dtype,
                 1 + (int64_t)roll(&trials->dice,
                                   roll(&trials->dice, 2) ? COP_DTYPE_FLOAT64 : COP_DTYPE_OTHER));
        return;
    }
    int64_t value = other_value(trials, input, is_wide);
    settle(&trials->repair, input, value);
    bool changes_all = input->object->is_data && roll(&trials->dice, 2);
    for (size_t i = 0; changes_all && i < DISTINCT_ELEMENTS; i++) {
        if (input->object->inputs[i])
            settle(&trials->repair, input->object->inputs[i], value);
    }
}

void try_variation(Trials *trials, const Trial *base, bool is_wide)
{
    Call call;
    copy_call(&call, &base->call);
    start_repair(&trials->repair, &call);
    for (uint64_t changes = 1 + roll(&trials->dice, 3) / 2 * (1 + roll(&trials->dice, 3));
         changes > 0; changes--)
        change_an_input(trials, base->relevant, is_wide);
    try_with_advice(trials, &call);
    trials->machine.most_steps = USUAL_STEPS;
}

void try_hint(Trials *trials, const Trial *base, Hint hint)
{
    Call call;
    copy_call(&call, &base->call);
    start_repair(&trials->repair, &call);
    settle(&trials->repair, hint.input, hint.value);
    try_with_advice(trials, &call);
}

/* Two factors whose product is 0 in 32 bits. */
static void try_overflow(Trials *trials, struct Product product)
{
    Call call;
    const Input *left = pick_input(trials, product.left),
                *right = pick_input(trials, product.right);
    copy_call(&call, &trials->kept.items[roll(&trials->dice, trials->kept.count)]->call);
    start_repair(&trials->repair, &call);
    settle(&trials->repair, left, HALF_OF_INT32);
    settle(&trials->repair, right, HALF_OF_INT32);
    trials->machine.most_steps = USUAL_STEPS / 10;
    try_with_advice(trials, &call);
    trials->machine.most_steps = USUAL_STEPS;
}

static size_t runs_wanted(const Trials *trials)
{
    const Machine *machine = &trials->machine;
    size_t runs = FEWEST_RUNS + RUNS_PER_JUMP * machine->jumps_taken +
                  RUNS_PER_INPUT * machine->memory.bits_given;
    return runs < MOST_RUNS ? runs : MOST_RUNS;
}

void search_for_faults(Trials *trials, bool is_brief)
{
    for (uint64_t round = 0; trials->runs < runs_wanted(trials) && trials->budget > 0; round++) {
        if (is_brief && trials->kept.count > 0 && trials->hinted.count == 0)
            break;
        if (trials->hinted.count > 0 && (is_brief || round % 4 != 3)) {
            const Trial *trial = trials->hinted.items[--trials->hinted.count];
            try_hint(trials, trial, trial->hint);
        } else if (trials->kept.count == 0 || roll(&trials->dice, 5) == 0) {
            Call call = {.seed = round};
            start_repair(&trials->repair, &call);
            try_with_advice(trials, &call);
        } else {
            try_variation(trials, trials->kept.items[roll(&trials->dice, trials->kept.count)],
                          false);
        }
    }
    for (size_t i = 0; i < 3 * trials->machine.product_count; i++)
        try_overflow(trials, trials->machine.products[i / 3]);
}

Trial *trial_showing(Trials *trials, Topic topic, Valuation *guidance)
{
    enum { SEEDS = 8 };
    for (uint64_t seed = 0; guidance && seed < SEEDS && !known_fault(trials, topic); seed++) {
        Call call = {.seed = seed, .guidance = guidance};
        start_repair(&trials->repair, &call);
        try_with_advice(trials, &call);
    }
    return known_fault(trials, topic);
}

bool replay(Trials *trials, const Trial *trial, Trace *traced)
{
    Machine *machine = &trials->machine;
    Call *call = &trials->replayed;
    copy_call(call, &trial->call);
    start_repair(&trials->repair, call);
    machine->traced = traced;
    machine->most_steps = LONGEST_RUN;
    bool has_run = try_call(trials, call);
    machine->traced = NULL;
    machine->most_steps = USUAL_STEPS;
    return has_run;
}
