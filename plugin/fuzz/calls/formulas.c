/* The values that the nodes of a table have in a call. */
#include "fuzz/calls/generator.h"

/* Both ways are followed from a test that has no value, which may take exponential time. */
enum { MOST_STEPS = 50000 };

static const Worked NO_VALUE = {UNDEFINED, 0};

static Worked known(int64_t number)
{
    return (Worked){WORKED_OUT, number};
}

static int64_t narrowed(int64_t value, int32_t bits, bool is_signed)
{
    if (bits <= 0 || bits >= 64)
        return value;
    uint64_t top = (uint64_t)value << (64 - bits);
    return is_signed ? (int64_t)top >> (64 - bits) : (int64_t)(top >> (64 - bits));
}

static Worked quotient(const cop_fuzz_node *node, int64_t a, int64_t b)
{
    bool wants_rest = node->kind == COP_FUZZ_REMAINDER;
    if (b == 0 || (a == INT64_MIN && b == -1))
        return NO_VALUE;
    if (node->is_signed)
        return known(wants_rest ? a % b : a / b);
    return known((int64_t)(wants_rest ? (uint64_t)a % (uint64_t)b : (uint64_t)a / (uint64_t)b));
}

static Worked operation(const cop_fuzz_node *node, int64_t a, int64_t b)
{
    int64_t exact = 0;
    bool is_lost = false;
    switch (node->kind) {
    case COP_FUZZ_EQUAL: return known(a == b);
    case COP_FUZZ_LESS: return known(node->is_signed ? a < b : (uint64_t)a < (uint64_t)b);
    case COP_FUZZ_DIVIDE:
    case COP_FUZZ_REMAINDER: return quotient(node, a, b);
    case COP_FUZZ_AND: return known(a & b);
    case COP_FUZZ_OR: return known(a | b);
    case COP_FUZZ_XOR: return known(a ^ b);
    case COP_FUZZ_ADD: is_lost = __builtin_add_overflow(a, b, &exact); break;
    case COP_FUZZ_SUBTRACT: is_lost = __builtin_sub_overflow(a, b, &exact); break;
    case COP_FUZZ_MULTIPLY: is_lost = __builtin_mul_overflow(a, b, &exact); break;
    default:
        if (a < 0 || b < 0 || b > 62)
            return NO_VALUE;
        if (node->kind == COP_FUZZ_SHIFT_RIGHT)
            return known(a >> b);
        is_lost = __builtin_mul_overflow(a, INT64_C(1) << b, &exact);
    }
    int64_t kept = narrowed(exact, node->bits, node->is_signed);
    return node->is_signed && (is_lost || kept != exact) ? NO_VALUE : known(kept);
}

static Worked variable_value(Working *working, int64_t variable)
{
    if (working->read_count < (int)(sizeof working->read / sizeof *working->read))
        working->read[working->read_count++] = (int32_t)variable;
    return known(working->values[variable]);
}

/* A test that has no value does not matter if both ways agree. */
static Worked tested(Working *working, const cop_fuzz_node *node, Worked test)
{
    if (test.state == WORKED_OUT)
        return cop_fuzz_work_out(working, test.number ? node->b : node->c);
    Worked yes = cop_fuzz_work_out(working, node->b), no = cop_fuzz_work_out(working, node->c);
    if (yes.state == WORKED_OUT && no.state == WORKED_OUT)
        return yes.number == no.number ? yes : test;
    return yes.state == NOT_KNOWN || no.state == NOT_KNOWN ? (Worked){NOT_KNOWN, 0} : test;
}

Worked cop_fuzz_work_out(Working *working, int32_t number)
{
    const cop_fuzz_op *op = working->op;
    const cop_fuzz_node *node = &op->nodes[number];
    if (node->kind == COP_FUZZ_CONSTANT)
        return known(node->number);
    if (node->kind == COP_FUZZ_VARIABLE)
        return variable_value(working, node->number);
    working->steps++;
    if (node->kind == COP_FUZZ_UNKNOWN || working->steps > MOST_STEPS)
        return (Worked){NOT_KNOWN, 0};
    Worked a = cop_fuzz_work_out(working, node->a);
    if (node->kind == COP_FUZZ_TEST)
        return tested(working, node, a);
    if (a.state != WORKED_OUT)
        return a;
    switch (node->kind) {
    case COP_FUZZ_ITEM: {
        const cop_fuzz_variable *first = &op->variables[node->number];
        return a.number < 0 ? NO_VALUE
                            : variable_value(working, first->row + a.number % first->row_length);
    }
    case COP_FUZZ_LOOKUP:
        return known(a.number >= 0 && a.number < node->b ? op->constants[node->number + a.number]
                                                         : 0);
    case COP_FUZZ_CONVERSION: return known(narrowed(a.number, node->bits, node->is_signed));
    default: {
        Worked b = cop_fuzz_work_out(working, node->b);
        return b.state == WORKED_OUT ? operation(node, a.number, b.number) : b;
    }
    }
}

int64_t cop_fuzz_number(const cop_fuzz_op *op, const int64_t *values, int32_t node,
                        int64_t otherwise)
{
    Working working;
    working.op = op;
    working.values = values;
    working.steps = working.read_count = 0;
    Worked worked = cop_fuzz_work_out(&working, node);
    return worked.state == WORKED_OUT ? worked.number : otherwise;
}

bool cop_fuzz_meets(const cop_fuzz_op *op, const int64_t *values)
{
    for (int32_t i = 0; i < op->condition_count; i++) {
        Worked truth = cop_fuzz_work_out(&(Working){.op = op, .values = values}, op->conditions[i]);
        if (truth.state != NOT_KNOWN && !truth.number)
            return false;
    }
    return true;
}

bool cop_fuzz_can_hold(const cop_fuzz_op *op, int32_t number, int64_t value)
{
    const cop_fuzz_variable *variable = &op->variables[number];
    for (int32_t i = 0; i < variable->count; i++) {
        if (op->constants[variable->first + i] == value)
            return true;
    }
    return variable->count == 0 && (value >= 0 || (variable->is_signed && !variable->is_size)) &&
           narrowed(value, variable->bits, variable->is_signed) == value;
}

uint64_t cop_fuzz_magnitude(const cop_fuzz_op *op, const int64_t *values)
{
    uint64_t greatest = 0;
    for (int32_t i = 0; i < op->variable_count; i++) {
        uint64_t own = values[i] < 0 ? 0 - (uint64_t)values[i] : (uint64_t)values[i];
        if (own > greatest && op->variables[i].count == 0 &&
            cop_fuzz_number(op, values, op->variables[i].is_live, 1))
            greatest = own;
    }
    return greatest;
}
