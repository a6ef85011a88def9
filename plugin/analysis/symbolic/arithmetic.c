/* C's integer arithmetic on known values. An unsigned one of 64 bits is held as its bits. */
#include "analysis/symbolic/symbolic.h"

int64_t wrapped(int64_t value, Scalar type)
{
    if (type.category == TYPE_BOOL)
        return value != 0;
    if (type.bits == 0 || type.bits >= 64)
        return value;
    uint64_t mask = UINT64_MAX >> (64 - type.bits), bits = (uint64_t)value & mask;
    return (int64_t)(type.is_signed && bits >> (type.bits - 1) ? bits | ~mask : bits);
}

static bool divide(int64_t left, bool is_remainder, int64_t right, Scalar type, int64_t *result)
{
    if (right == 0 || (type.is_signed && left == INT64_MIN && right == -1))
        return false;
    if (type.is_signed)
        *result = is_remainder ? left % right : left / right;
    else
        *result = (int64_t)(is_remainder ? (uint64_t)left % (uint64_t)right
                                         : (uint64_t)left / (uint64_t)right);
    return true;
}

bool compute(int64_t left, Operator op, int64_t right, Scalar type, int64_t *result)
{
    bool overflows = false;
    switch (op) {
    case OPERATOR_EQUAL: *result = left == right; return true;
    case OPERATOR_LESS:
        *result = type.is_signed ? left < right : (uint64_t)left < (uint64_t)right;
        return true;
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER: return divide(left, op == OPERATOR_REMAINDER, right, type, result);
    case OPERATOR_ADD: overflows = __builtin_add_overflow(left, right, result); break;
    case OPERATOR_SUBTRACT: overflows = __builtin_sub_overflow(left, right, result); break;
    case OPERATOR_MULTIPLY: overflows = __builtin_mul_overflow(left, right, result); break;
    case OPERATOR_BIT_AND: *result = left & right; break;
    case OPERATOR_BIT_OR: *result = left | right; break;
    case OPERATOR_BIT_XOR: *result = left ^ right; break;
    case OPERATOR_SHIFT_LEFT:
    case OPERATOR_SHIFT_RIGHT:
        if (left < 0 || right < 0 || right >= type.bits)
            return false;
        *result = op == OPERATOR_SHIFT_LEFT ? (int64_t)((uint64_t)left << right) : left >> right;
        break;
    default: return false;
    }
    overflows = overflows || wrapped(*result, type) != *result;
    *result = wrapped(*result, type);
    return !overflows || !type.is_signed;
}
