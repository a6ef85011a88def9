/* Changes a call until it meets the conditions: see generator.h. */
#include <string.h>

#include "fuzz/calls/generator.h"

enum { MOST_CHANGES = 80, MOST_TURNS = 8, NEARBY = 16 };

/* A comparison that is to have a truth. Its right side is `least` if that is no node. */
typedef struct {
    cop_fuzz_node comparison;
    bool truth;
    int64_t least;
} Goal;

uint32_t cop_fuzz_roll(Generator *generator, size_t sides)
{
    uint64_t mixed = generator->dice += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)((mixed >> 32) * sides >> 32);
}

void cop_fuzz_take(Generator *generator, const int64_t *values)
{
    size_t count = (size_t)generator->op->variable_count;
    memmove(generator->values, values, count * sizeof *values);
    memset(generator->is_settled, 0, count);
}

bool cop_fuzz_settle(Generator *generator, int32_t variable, int64_t value)
{
    if (!cop_fuzz_can_hold(generator->op, variable, value))
        return false;
    generator->values[variable] = value;
    generator->is_settled[variable] = true;
    return true;
}

static Working working_of(const Generator *generator)
{
    return (Working){.op = generator->op, .values = generator->values};
}

static Worked side_of(Working *working, const Goal *goal, int side)
{
    int32_t node = side ? goal->comparison.b : goal->comparison.a;
    return node < 0 ? (Worked){WORKED_OUT, goal->least} : cop_fuzz_work_out(working, node);
}

static bool is_met(const Generator *generator, const Goal *goal)
{
    Working working = working_of(generator);
    Worked a = side_of(&working, goal, 0), b = side_of(&working, goal, 1);
    bool holds = goal->comparison.kind == COP_FUZZ_EQUAL ? a.number == b.number
                 : goal->comparison.is_signed            ? a.number < b.number
                                                         : (uint64_t)a.number < (uint64_t)b.number;
    return a.state == WORKED_OUT && b.state == WORKED_OUT && holds == goal->truth;
}

static bool meets_with(Generator *generator, const Goal *goal, int32_t variable, int64_t value)
{
    int64_t old = generator->values[variable];
    generator->values[variable] = value;
    if (is_met(generator, goal) && cop_fuzz_settle(generator, variable, value))
        return true;
    generator->values[variable] = old;
    return false;
}

static bool is_modest(int64_t value)
{
    return value > INT32_MIN && value < INT32_MAX;
}

/* `own` is the value of the side that has the variable. It is taken to grow with that by steps of
 * one, or in proportion, or against it; and failing those, small numbers are tried. */
static bool solve_for(Generator *generator, const Goal *goal, int32_t variable, int64_t own,
                      int64_t other)
{
    const cop_fuzz_variable *domain = &generator->op->variables[variable];
    for (int32_t i = 0, start = (int32_t)cop_fuzz_roll(generator, (size_t)domain->count);
         i < domain->count; i++) {
        if (meets_with(generator, goal, variable,
                       generator->op->constants[domain->first + (start + i) % domain->count]))
            return true;
    }
    if (domain->count > 0)
        return false;
    int64_t old = generator->values[variable], small = 1 + cop_fuzz_roll(generator, 4);
    if (!is_modest(old) || !is_modest(own) || !is_modest(other))
        return meets_with(generator, goal, variable, small) ||
               meets_with(generator, goal, variable, other);
    int64_t gap = other - own, scaled = own ? old * other / own : other,
            slack = cop_fuzz_roll(generator, 2) ? 0 : (gap < 0 ? -small : small);
    const int64_t guesses[] = {
        old + gap + slack, old + gap, old + gap + 1, old + gap - 1, scaled,
        scaled + 1,        small,     old - gap,     old - gap + 1, old - gap - 1};
    for (size_t i = 0; i < sizeof guesses / sizeof *guesses; i++) {
        bool is_dull = guesses[i] == 0 && own != old;
        if (!is_dull && meets_with(generator, goal, variable, guesses[i]))
            return true;
    }
    for (int64_t value = 1; value <= NEARBY; value++) {
        if (meets_with(generator, goal, variable, value))
            return true;
    }
    for (int64_t value = INT64_C(2) * NEARBY; value <= INT64_C(16) * NEARBY; value *= 2) {
        if (meets_with(generator, goal, variable, value))
            return true;
    }
    return cop_fuzz_roll(generator, 4) == 0 && meets_with(generator, goal, variable, 0);
}

static bool is_variable(const Generator *generator, int32_t node)
{
    return node >= 0 && generator->op->nodes[node].kind == COP_FUZZ_VARIABLE;
}

/* A side that is just a variable is the likeliest to be meant as the result of the other. */
static bool reach(Generator *generator, const Goal *goal, bool spares_settled)
{
    Working sides[2] = {working_of(generator), working_of(generator)};
    Worked values[2] = {side_of(&sides[0], goal, 0), side_of(&sides[1], goal, 1)};
    bool is_left_plain = is_variable(generator, goal->comparison.a);
    int first = is_left_plain == is_variable(generator, goal->comparison.b)
                    ? (int)cop_fuzz_roll(generator, 2)
                    : !is_left_plain;
    for (int turn = 0; turn < 2; turn++) {
        int side = first ^ turn, count = sides[side].read_count;
        for (int i = 0, start = (int)cop_fuzz_roll(generator, (size_t)count); i < count; i++) {
            int32_t variable = sides[side].read[(start + i) % count];
            if (!(spares_settled && generator->is_settled[variable]) &&
                solve_for(generator, goal, variable, values[side].number, values[!side].number))
                return true;
        }
    }
    return false;
}

bool cop_fuzz_turn(Generator *generator, const cop_fuzz_node *comparison, bool truth)
{
    return reach(generator, &(Goal){*comparison, truth, 0}, true);
}

bool cop_fuzz_raise(Generator *generator, int32_t node, int64_t least)
{
    Goal goal = {{.kind = COP_FUZZ_LESS, .a = node, .b = -1, .is_signed = true}, false, least};
    if (reach(generator, &goal, true))
        return true;
    Working working = working_of(generator);
    cop_fuzz_work_out(&working, node);
    bool has_changed = false;
    for (int i = 0; i < working.read_count; i++)
        has_changed |= generator->values[working.read[i]] == 0 &&
                       cop_fuzz_settle(generator, working.read[i], 1);
    return has_changed;
}

/* The comparisons on a condition's path whose other outcome might let it hold, from the top. */
static size_t turns_in(const Generator *generator, int32_t condition, Goal *turns)
{
    const cop_fuzz_node *nodes = generator->op->nodes;
    size_t count = 0;
    while (nodes[condition].kind == COP_FUZZ_TEST && count < MOST_TURNS) {
        const cop_fuzz_node *test = &nodes[condition], *atom = &nodes[test->a];
        int64_t truth = cop_fuzz_number(generator->op, generator->values, test->a, test->b == 0);
        if ((truth ? test->c : test->b) != 0 &&
            (atom->kind == COP_FUZZ_EQUAL || atom->kind == COP_FUZZ_LESS))
            turns[count++] = (Goal){*atom, !truth, 0};
        condition = truth ? test->b : test->c;
    }
    return count;
}

/* The lowest comparisons say whether a clause applies at all. To make it not apply, as by a lower
 * rank, is the last resort. */
static void mend(Generator *generator, int32_t condition, const Working *failed)
{
    Goal turns[MOST_TURNS];
    size_t count = turns_in(generator, condition, turns),
           start = cop_fuzz_roll(generator, 4) == 0 ? cop_fuzz_roll(generator, count) : 0;
    for (size_t i = 0; i < 2 * count; i++) {
        if (reach(generator, &turns[(start + i) % count], i < count))
            return;
    }
    for (int i = 0; i < failed->read_count; i++) {
        int32_t variable = failed->read[i];
        int64_t small = 1 + cop_fuzz_roll(generator, 3);
        if (generator->op->variables[variable].count == 0 && cop_fuzz_roll(generator, 2) &&
            cop_fuzz_can_hold(generator->op, variable, small))
            generator->values[variable] = small;
    }
}

bool cop_fuzz_repair(Generator *generator)
{
    const cop_fuzz_op *op = generator->op;
    int changes = 0;
    for (int32_t i = 0, passed = 0; passed < op->condition_count;
         i = (i + 1) % op->condition_count) {
        Working working = working_of(generator);
        Worked truth = cop_fuzz_work_out(&working, op->conditions[i]);
        if (truth.state == NOT_KNOWN || truth.number) {
            passed++;
            continue;
        }
        if (changes++ == MOST_CHANGES + op->condition_count)
            return false;
        mend(generator, op->conditions[i], &working);
        passed = 0;
    }
    return true;
}
