/* New calls, and changes to old ones. Values are mostly small, and sometimes at an edge. */
#include <string.h>

#include "fuzz/calls/generator.h"

#define PICK(generator, array) ((array)[cop_fuzz_roll(generator, sizeof(array) / sizeof *(array))])

enum { MOST_TRIES = 8 };

static int64_t plus(int64_t value, int64_t step)
{
    return (int64_t)((uint64_t)value + (uint64_t)step);
}

static int64_t step_or_none(Generator *generator)
{
    static const int64_t STEPS[] = {0, 0, 1, -1};
    return PICK(generator, STEPS);
}

/* -1 if none was found. */
static int32_t pick_variable(Generator *generator, bool wants_number)
{
    const cop_fuzz_op *op = generator->op;
    size_t total = 0;
    for (int32_t i = 0; i < op->variable_count; i++)
        total += (size_t)op->variables[i].weight;
    for (int attempt = 0; total > 0 && attempt < MOST_TRIES; attempt++) {
        int32_t picked = 0;
        for (int64_t left = cop_fuzz_roll(generator, total); left >= op->variables[picked].weight;
             picked++)
            left -= op->variables[picked].weight;
        if ((!wants_number || op->variables[picked].count == 0) &&
            cop_fuzz_number(op, generator->values, op->variables[picked].is_live, 1))
            return picked;
    }
    return -1;
}

static int64_t value_of_some_number(Generator *generator)
{
    int32_t other = pick_variable(generator, true);
    return other < 0 ? 1 : generator->values[other];
}

/* One that the op has compared something with, or that its contract has. */
static int64_t some_constant(Generator *generator)
{
    const Dictionary *learnt = generator->dictionary;
    if (learnt->constant_count > 0 && cop_fuzz_roll(generator, 2))
        return learnt->constants[cop_fuzz_roll(generator, learnt->constant_count)];
    const cop_fuzz_op *op = generator->op;
    for (int attempt = 0; attempt < 2 * MOST_TRIES; attempt++) {
        const cop_fuzz_node *node = &op->nodes[cop_fuzz_roll(generator, (size_t)op->node_count)];
        if (node->kind == COP_FUZZ_CONSTANT)
            return node->number;
    }
    return 0;
}

static int64_t some_number(Generator *generator, int64_t old)
{
    static const int64_t SMALL[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 5, -1, -1, -2},
                         WIDER[] = {6, 7, 8, 9, 12, 15, 16, 17, 24, 31, 32, 33, 64, 65, -3, -4, -9},
                         EDGES[] = {127,
                                    128,
                                    255,
                                    256,
                                    257,
                                    1000,
                                    1025,
                                    32768,
                                    65535,
                                    65536,
                                    INT32_MAX,
                                    INT32_MIN,
                                    INT64_MAX,
                                    INT64_MIN,
                                    UINT32_MAX,
                                    -128,
                                    -65536,
                                    1 << 30,
                                    INT64_C(1) << 32};
    uint32_t sort = cop_fuzz_roll(generator, 40);
    if (sort < 18)
        return PICK(generator, SMALL);
    if (sort < 24)
        return plus(old, sort % 2 ? 1 : -1);
    if (sort < 29)
        return PICK(generator, WIDER);
    if (sort == 39)
        return PICK(generator, EDGES);
    int64_t base = sort < 34 ? some_constant(generator) : value_of_some_number(generator);
    if (sort == 38)
        return (int64_t)((uint64_t)base * (uint64_t)value_of_some_number(generator));
    return plus(base, step_or_none(generator));
}

void cop_fuzz_vary_one(Generator *generator, int32_t number)
{
    const cop_fuzz_variable *variable = &generator->op->variables[number];
    int64_t old = generator->values[number];
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        int32_t choice =
            variable->first + (int32_t)cop_fuzz_roll(generator, (size_t)variable->count);
        int64_t value =
            variable->count > 0 ? generator->op->constants[choice] : some_number(generator, old);
        if (value != old && cop_fuzz_settle(generator, number, value))
            break;
    }
    if (variable->row_length == 0 || cop_fuzz_roll(generator, 3) > 0)
        return;
    int64_t first = generator->values[number], step = variable->count == 0 && first % 2 == 0;
    step *= cop_fuzz_roll(generator, 2);
    for (int32_t i = 0; i < variable->row_length; i++)
        cop_fuzz_settle(generator, variable->row + i, plus(first, i * step));
}

bool cop_fuzz_follow_comparison(Generator *generator)
{
    const Dictionary *learnt = generator->dictionary;
    size_t back = cop_fuzz_roll(generator, 2) ? 0 : cop_fuzz_roll(generator, RECENT_COMPARISONS);
    if (back >= learnt->comparison_count)
        return false;
    const int64_t *sides =
        learnt->comparisons[(learnt->comparison_count - 1 - back) % RECENT_COMPARISONS];
    for (int attempt = 0; attempt < 2 * MOST_TRIES; attempt++) {
        int32_t variable = pick_variable(generator, false);
        int64_t value = variable < 0 ? 0 : generator->values[variable];
        if (variable >= 0 && (value == sides[0] || value == sides[1]))
            return cop_fuzz_settle(generator, variable,
                                   plus(sides[value == sides[0]], step_or_none(generator)));
    }
    return false;
}

/* Takes a test of the contract's the other way, which is how rare dtypes and modes are reached. */
static bool turn_some_comparison(Generator *generator)
{
    const cop_fuzz_op *op = generator->op;
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        int32_t node = (int32_t)cop_fuzz_roll(generator, (size_t)op->node_count);
        if (op->nodes[node].kind == COP_FUZZ_EQUAL &&
            !cop_fuzz_number(op, generator->values, node, 1))
            return cop_fuzz_turn(generator, &op->nodes[node], true);
    }
    return false;
}

/* Two numbers whose product is 0 or negative in 32 bits, and perhaps a size to match that. */
static void overflow_a_product(Generator *generator)
{
    static const int64_t FACTORS[] = {2, 4, 4, 65536};
    int64_t factor = PICK(generator, FACTORS);
    const int64_t values[] = {(INT64_C(1) << (factor == 2 ? 31 : 32)) / factor, factor, 0};
    for (size_t i = 0, count = 2 + cop_fuzz_roll(generator, 2); i < count; i++) {
        int32_t variable = pick_variable(generator, true);
        for (int attempt = 0;
             variable >= 0 && generator->is_settled[variable] && attempt < MOST_TRIES; attempt++)
            variable = pick_variable(generator, true);
        if (variable >= 0)
            cop_fuzz_settle(generator, variable, values[i]);
    }
}

void cop_fuzz_vary(Generator *generator)
{
    uint32_t sort = cop_fuzz_roll(generator, 32);
    if (sort == 0) {
        overflow_a_product(generator);
        return;
    }
    if (sort < 4 ? turn_some_comparison(generator)
                 : sort < 10 && cop_fuzz_follow_comparison(generator))
        return;
    for (uint32_t changes = sort % 3 ? 1 : 2 + cop_fuzz_roll(generator, 3); changes > 0;
         changes--) {
        int32_t variable = pick_variable(generator, false);
        if (variable >= 0)
            cop_fuzz_vary_one(generator, variable);
    }
}

static int64_t plain_value(const cop_fuzz_op *op, int32_t number)
{
    const cop_fuzz_variable *variable = &op->variables[number];
    return variable->count > 0 ? op->constants[variable->first] : cop_fuzz_can_hold(op, number, 1);
}

/* Half the time all sizes are alike, which suits an op that takes that for granted. */
void cop_fuzz_invent(Generator *generator)
{
    const cop_fuzz_op *op = generator->op;
    uint32_t spread = 1 + cop_fuzz_roll(generator, 4), are_alike = cop_fuzz_roll(generator, 2);
    for (int32_t i = 0; i < op->variable_count; i++) {
        const cop_fuzz_variable *variable = &op->variables[i];
        uint32_t dice =
            cop_fuzz_roll(generator, variable->count ? (size_t)variable->count : spread);
        generator->values[i] = plain_value(op, i);
        if (variable->count > 0 && variable->weight > 0 && cop_fuzz_roll(generator, 3) == 0)
            generator->values[i] = op->constants[variable->first + (int32_t)dice];
        else if (variable->is_size)
            cop_fuzz_settle(generator, i, are_alike ? spread : 1 + dice);
        else if (variable->count == 0)
            cop_fuzz_settle(generator, i, dice + (variable->row_length == 0 && spread % 2));
        generator->is_settled[i] = false;
    }
}

bool cop_fuzz_decode(Generator *generator, const uint8_t *data, size_t size)
{
    const cop_fuzz_op *op = generator->op;
    uint64_t dice = generator->dice;
    generator->dice = 0;
    for (int32_t i = 0; i < op->variable_count; i++) {
        int64_t value = plain_value(op, i);
        generator->values[i] = value;
        if (((size_t)i + 1) * sizeof value <= size)
            memcpy(&value, data + (size_t)i * sizeof value, sizeof value);
        cop_fuzz_settle(generator, i, value);
        generator->is_settled[i] = false;
        generator->dice = generator->dice * 31 + (uint64_t)value;
    }
    bool is_repaired = cop_fuzz_repair(generator);
    generator->dice = dice;
    return is_repaired;
}

size_t cop_fuzz_next(Generator *generator, uint8_t *data, size_t size, size_t room)
{
    enum { LARGE = 4096 };
    size_t needed = (size_t)generator->op->variable_count * sizeof *generator->values;
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        bool keeps = size > 0 && cop_fuzz_roll(generator, 8) > 0 &&
                     cop_fuzz_decode(generator, data, size) &&
                     (cop_fuzz_roll(generator, 2) ||
                      cop_fuzz_magnitude(generator->op, generator->values) < LARGE);
        if (!keeps)
            cop_fuzz_invent(generator);
        if (keeps || cop_fuzz_roll(generator, 2))
            cop_fuzz_vary(generator);
        if (cop_fuzz_repair(generator))
            break;
    }
    needed = needed < room ? needed : room;
    memcpy(data, generator->values, needed);
    return needed > 0 ? needed : 1;
}
