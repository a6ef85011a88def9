/* A local search. It takes a condition that fails, picks a comparison on which another outcome
 * would help, and changes one input of that. Since it solves for the input, a dim that must equal a
 * product takes one step and no luck. */
#include "analysis/trials/repair.h"

enum { MOST_CHANGES = 60, MOST_CANDIDATES = 16 };

uint64_t roll(Dice *dice, uint64_t sides)
{
    dice->state = dice->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (dice->state >> 33) % sides;
}

void start_repair(Repair *repair, Call *call)
{
    repair->memory->call = call;
    repair->number++;
}

void settle(Repair *repair, const Input *input, int64_t value)
{
    repair->memory->inputs.items[input->number]->settled = repair->number;
    choose_value(repair->memory, input, value);
}

static bool has_truth(Repair *repair, Detour detour)
{
    Reading reading = {.memory = repair->memory};
    Concrete value = formula_value(&reading, detour.atom);
    repair->steps += reading.steps;
    return value.kind == CONCRETE_INTEGER && (value.integer != 0) == detour.truth;
}

static bool is_modest(int64_t value)
{
    return value > INT32_MIN && value < INT32_MAX;
}

/* `own` and `other` are the values of the side that has the input, and of the other one. */
static bool solve_for(Repair *repair, Detour detour, const Input *input, int64_t own, int64_t other)
{
    int64_t old = chosen_value(repair->memory, input), first = (int64_t)roll(repair->dice, 3) + 1;
    if (!is_modest(old) || !is_modest(own) || !is_modest(other))
        old = own = other = 0;
    int64_t gap = other - own, scaled = own ? old * other / own : other,
            slack = roll(repair->dice, 4) == 0 ? first : 0;
    const int64_t candidates[MOST_CANDIDATES] = {old + gap + (gap < 0 ? -slack : slack),
                                                 old + gap,
                                                 old + gap + 1,
                                                 old + gap - 1,
                                                 scaled,
                                                 scaled + 1,
                                                 old - gap,
                                                 old - gap + 1,
                                                 old - gap - 1,
                                                 first,
                                                 1,
                                                 2,
                                                 0,
                                                 4,
                                                 8,
                                                 16};
    int64_t was = chosen_value(repair->memory, input);
    for (size_t i = 0; i < MOST_CANDIDATES; i++) {
        choose_value(repair->memory, input, candidates[i]);
        if ((candidates[i] >= 0 || (input->type.is_signed && !input->is_size)) &&
            has_truth(repair, detour)) {
            settle(repair, input, candidates[i]);
            return true;
        }
    }
    choose_value(repair->memory, input, was);
    return false;
}

/* A side that is just an input is the likeliest to be meant as the result of the other. */
static bool take_detour(Repair *repair, Detour detour, bool spares_settled)
{
    Reading sides[2] = {{.memory = repair->memory}, {.memory = repair->memory}};
    Concrete values[2] = {formula_value(&sides[0], detour.atom->left),
                          formula_value(&sides[1], detour.atom->right)};
    size_t first =
        !values[0].origin != !values[1].origin ? !values[0].origin : (size_t)roll(repair->dice, 2);
    repair->steps += sides[0].steps + sides[1].steps;
    for (size_t turn = 0; turn < 2; turn++) {
        size_t side = (first + turn) % 2, count = values[side].origin ? 1 : sides[side].read_count;
        size_t start = count > 0 ? (size_t)roll(repair->dice, count) : 0;
        for (size_t i = 0; i < count; i++) {
            const Input *input = values[side].origin ? origin_of(repair->memory, values[side])
                                                     : sides[side].read[(start + i) % count];
            if (!(spares_settled && input->settled == repair->number) &&
                solve_for(repair, detour, input, values[side].integer, values[!side].integer))
                return true;
        }
    }
    return false;
}

/* The lowest atoms are the earliest, which say whether a clause applies at all. To make it not
 * apply, as by a lower rank, is the last resort. */
static void mend(Repair *repair, const Reading *failed)
{
    size_t start = failed->detour_count > 0 && roll(repair->dice, 4) == 0
                       ? (size_t)roll(repair->dice, failed->detour_count)
                       : 0;
    for (int spares_settled = 1; spares_settled >= 0; spares_settled--) {
        for (size_t i = 0; i < failed->detour_count; i++) {
            if (take_detour(repair, failed->detours[(start + i) % failed->detour_count],
                            spares_settled))
                return;
        }
    }
    for (size_t i = 0; i < failed->read_count; i++) {
        if (failed->read[i]->settled != repair->number)
            choose_value(repair->memory, failed->read[i], (int64_t)roll(repair->dice, 3) + 1);
    }
}

static bool holds(Repair *repair, const Condition *condition, Reading *reading)
{
    reading->memory = repair->memory;
    reading->is_exact = false;
    reading->steps = 0;
    reading->read_count = 0;
    Concrete value = condition_value(reading, condition);
    repair->steps += reading->steps;
    repair->doubted |= value.kind == CONCRETE_UNKNOWN ? value.doubts : 0;
    return value.kind == CONCRETE_UNKNOWN || (value.kind == CONCRETE_INTEGER && value.integer);
}

void wish_for(Repair *repair, const Symbolic *dtype, int64_t value)
{
    enum { MOST_STEPS = 6 };
    const Condition *wish =
        compared_with(repair->memory->assumptions->algebra, dtype, OPERATOR_EQUAL, value);
    Reading reading;
    for (int i = 0; i < MOST_STEPS && wish->atom && !holds(repair, wish, &reading); i++)
        mend(repair, &reading);
}

bool meets_conditions(Repair *repair)
{
    Reading reading;
    repair->doubted = 0;
    EACH (condition, *repair->conditions) {
        if (!holds(repair, *condition, &reading))
            return false;
    }
    return true;
}

bool finish_repair(Repair *repair)
{
    const Conditions *conditions = repair->conditions;
    Reading reading;
    size_t changes = 0, passed = 0;
    repair->doubted = 0;
    for (size_t i = 0; passed < conditions->count; i = (i + 1) % conditions->count) {
        if (holds(repair, conditions->items[i], &reading)) {
            passed++;
            continue;
        }
        if (changes++ == MOST_CHANGES)
            return false;
        mend(repair, &reading);
        passed = 0;
        repair->doubted = 0;
    }
    return true;
}
