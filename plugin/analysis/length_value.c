#include "analysis/length_value.h"

#include "contract/conversions.h"

static const Value UNKNOWN = {.kind = VALUE_UNKNOWN};

static Value whole_number(int64_t value)
{
    return (Value){.kind = VALUE_NUMBER, .type = &INT_TYPE, .integer = (uint64_t)value};
}

/* Whether it is a number that arithmetic in this type, of any width, would leave as it is. */
static bool is_small(Value value, const Type *type)
{
    if (!value_is_number(value) || !type_is_whole_number(type) ||
        (value.kind == VALUE_NUMBER && value.type->category == TYPE_REAL))
        return false;
    return value.integer <= INT32_MAX ||
           (type->is_signed && value.type->is_signed && (int64_t)value.integer < 0 &&
            (int64_t)value.integer > INT32_MIN);
}

static Value calculate(Operator op, int64_t a, int64_t b)
{
    bool can_shift = a >= 0 && b >= 0 && b < 31;
    switch (op) {
    case OPERATOR_MULTIPLY: return whole_number(a * b);
    case OPERATOR_DIVIDE: return b ? whole_number(a / b) : UNKNOWN;
    case OPERATOR_REMAINDER: return b ? whole_number(a % b) : UNKNOWN;
    case OPERATOR_ADD: return whole_number(a + b);
    case OPERATOR_SUBTRACT: return whole_number(a - b);
    case OPERATOR_SHIFT_LEFT: return can_shift ? whole_number(a << b) : UNKNOWN;
    case OPERATOR_SHIFT_RIGHT: return can_shift ? whole_number(a >> b) : UNKNOWN;
    case OPERATOR_LESS: return whole_number(a < b);
    case OPERATOR_GREATER: return whole_number(a > b);
    case OPERATOR_LESS_EQUAL: return whole_number(a <= b);
    case OPERATOR_GREATER_EQUAL: return whole_number(a >= b);
    case OPERATOR_EQUAL: return whole_number(a == b);
    case OPERATOR_NOT_EQUAL: return whole_number(a != b);
    case OPERATOR_BIT_AND: return whole_number(a & b);
    case OPERATOR_BIT_XOR: return whole_number(a ^ b);
    case OPERATOR_BIT_OR: return whole_number(a | b);
    default: return UNKNOWN;
    }
}

static Value truth_value(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? UNKNOWN : whole_number(truth == TRUTH_TRUE);
}

static Value binary_value(Unit *unit, const Expr *expr, const Value *arguments)
{
    Value left = length_value(unit, expr->lhs, arguments);
    if (expr->op == OPERATOR_AND || expr->op == OPERATOR_OR) {
        Truth goes_on = expr->op == OPERATOR_AND ? TRUTH_TRUE : TRUTH_FALSE;
        return truth_value(value_truth(
            value_truth(left) == goes_on ? length_value(unit, expr->rhs, arguments) : left));
    }
    Value right = length_value(unit, expr->rhs, arguments);
    if (!type_is_whole_number(expr->lhs->type) || !type_is_whole_number(expr->rhs->type))
        return UNKNOWN;
    const Type *type = common_number_type(expr->lhs->type, expr->rhs->type);
    if (!is_small(left, type) || !is_small(right, type))
        return UNKNOWN;
    Value result = calculate(expr->op, (int64_t)left.integer, (int64_t)right.integer);
    return is_small(result, type) ? result : UNKNOWN;
}

static Value unary_value(Unit *unit, const Expr *expr, const Value *arguments)
{
    Value operand = length_value(unit, expr->operand, arguments);
    switch (expr->op) {
    case OPERATOR_DEREFERENCE: return value_behind(operand, expr->type, whole_number(0));
    case OPERATOR_PLUS: return operand;
    case OPERATOR_NEGATE:
        return expr->type->is_signed && is_small(operand, expr->type)
                   ? whole_number(-(int64_t)operand.integer)
                   : UNKNOWN;
    case OPERATOR_NOT:
        return value_truth(operand) == TRUTH_UNKNOWN
                   ? UNKNOWN
                   : whole_number(value_truth(operand) == TRUTH_FALSE);
    default: return UNKNOWN;
    }
}

static Value field_value(Unit *unit, const Expr *expr, const Value *arguments)
{
    Value owner = length_value(unit, expr->operand, arguments);
    if (expr->is_arrow)
        owner = value_behind(owner, expr->operand->type->target, whole_number(0));
    Value field = value_field(unit, owner, expr->name);
    return expr->type->is_array && field.kind == VALUE_ZERO ? UNKNOWN : field;
}

Value length_value(Unit *unit, const Expr *expr, const Value *arguments)
{
    if (expr->is_constant)
        return (Value){
            .kind = VALUE_NUMBER, .type = expr->type, .integer = expr->integer, .real = expr->real};
    switch (expr->kind) {
    case EXPR_PARAM: return arguments[expr->index];
    case EXPR_GLOBAL:
        return expr->overloads.count ? value_of(unit, LAST(expr->overloads)->node) : UNKNOWN;
    case EXPR_NULL: return (Value){0};
    case EXPR_STRING: return (Value){.kind = VALUE_STRING, .string = expr->name};
    case EXPR_GROUP: return length_value(unit, expr->operand, arguments);
    case EXPR_UNARY: return unary_value(unit, expr, arguments);
    case EXPR_BINARY: return binary_value(unit, expr, arguments);
    case EXPR_FIELD: return field_value(unit, expr, arguments);
    case EXPR_INDEX:
        return value_behind(length_value(unit, expr->lhs, arguments), expr->type,
                            length_value(unit, expr->rhs, arguments));
    case EXPR_CAST: {
        Value operand = length_value(unit, expr->operand, arguments);
        bool is_kept = operand.kind != VALUE_NUMBER ||
                       (is_small(operand, expr->type) && operand.integer <= INT8_MAX) ||
                       (is_small(operand, expr->type) && expr->type->bits >= 32);
        return is_kept ? value_as(operand, expr->type) : UNKNOWN;
    }
    case EXPR_CONDITIONAL: {
        Truth truth = value_truth(length_value(unit, expr->condition, arguments));
        Value chosen =
            truth == TRUTH_UNKNOWN
                ? UNKNOWN
                : length_value(unit, truth == TRUTH_TRUE ? expr->lhs : expr->rhs, arguments);
        return chosen.kind != VALUE_NUMBER || is_small(chosen, expr->type) ? chosen : UNKNOWN;
    }
    default: return UNKNOWN;
    }
}
