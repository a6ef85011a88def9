#include "contract/meaning/constants.h"

#include <math.h>

#include "contract/meaning/conversions.h"

static const Constant UNKNOWN = {CONSTANT_UNKNOWN, 0, 0};

Constant integer_constant(int64_t integer)
{
    return (Constant){CONSTANT_INTEGER, integer, 0};
}

static double real_of(Constant value)
{
    return value.kind == CONSTANT_REAL   ? value.real
           : value.kind == CONSTANT_HUGE ? (double)(uint64_t)value.integer
                                         : (double)value.integer;
}

bool order_meets(int order, Operator relation)
{
    switch (relation) {
    case OPERATOR_LESS: return order < 0;
    case OPERATOR_GREATER: return order > 0;
    case OPERATOR_LESS_EQUAL: return order <= 0;
    case OPERATOR_GREATER_EQUAL: return order >= 0;
    case OPERATOR_EQUAL: return order == 0;
    default: return order != 0;
    }
}

bool is_false(Constant a, Operator relation, Constant b)
{
    if (!a.kind || !b.kind)
        return false;
    if (a.kind != CONSTANT_REAL && b.kind != CONSTANT_REAL)
        return !order_meets(
            cop_order_(a.integer, a.kind == CONSTANT_HUGE, b.integer, b.kind == CONSTANT_HUGE),
            relation);
    if (isunordered(real_of(a), real_of(b)))
        return relation != OPERATOR_NOT_EQUAL;
    return !order_meets((real_of(a) > real_of(b)) - (real_of(a) < real_of(b)), relation);
}

double real_result(double a, Operator op, double b)
{
    return op == OPERATOR_ADD        ? a + b
           : op == OPERATOR_SUBTRACT ? a - b
           : op == OPERATOR_MULTIPLY ? a * b
                                     : a / b;
}

static bool is_bitwise(Operator op)
{
    return op == OPERATOR_BIT_AND || op == OPERATOR_BIT_OR || op == OPERATOR_BIT_XOR;
}

Constant constant_result(Constant a, Operator op, Constant b)
{
    int64_t result = op == OPERATOR_BIT_AND  ? a.integer & b.integer
                     : op == OPERATOR_BIT_OR ? a.integer | b.integer
                                             : a.integer ^ b.integer;
    bool has_result =
        a.kind == CONSTANT_INTEGER && b.kind == CONSTANT_INTEGER &&
        (is_bitwise(op) || !cop_compute_(&result, a.integer, *operator_text(op), b.integer));
    return has_result ? integer_constant(result) : UNKNOWN;
}

bool constant_overflows(Constant a, Operator op, Constant b)
{
    int64_t result = 0;
    return a.kind && b.kind && !is_bitwise(op) &&
           (a.kind == CONSTANT_HUGE || b.kind == CONSTANT_HUGE ||
            cop_compute_(&result, a.integer, *operator_text(op), b.integer) == COP_OVERFLOWS_);
}

/* The value, if a type of this sort holds it on every target. */
static Constant within(Constant value, const Type *type)
{
    if (!value.kind || !type_is_number(type))
        return UNKNOWN;
    if (!type_is_whole_number(type))
        return (Constant){CONSTANT_REAL, 0,
                          type->bits == 32 ? (double)(float)real_of(value) : real_of(value)};
    if (value.kind != CONSTANT_INTEGER)
        return UNKNOWN;
    if (type->is_signed && type->bits >= 64)
        return value;
    unsigned bits =
        type->category == TYPE_BOOL ? 1 : (type->bits < 32 ? type->bits : 32) - type->is_signed;
    int64_t limit = (int64_t)1 << bits;
    return value.integer < limit && value.integer >= (type->is_signed ? -limit : 0) ? value
                                                                                    : UNKNOWN;
}

static Constant operation(Constant left, Operator op, Constant right, const Type *type)
{
    left = within(left, type);
    right = within(right, type);
    if (!left.kind || !right.kind || operator_compares(op) || op == OPERATOR_AND ||
        op == OPERATOR_OR)
        return UNKNOWN;
    return within(left.kind == CONSTANT_REAL
                      ? (Constant){CONSTANT_REAL, 0, real_result(left.real, op, right.real)}
                      : constant_result(left, op, right),
                  type);
}

Constant constant_of(const Expr *expr)
{
    if (expr->is_constant && expr->kind != EXPR_MACRO) {
        if (type_is_number(expr->type) && !type_is_whole_number(expr->type))
            return within((Constant){CONSTANT_REAL, 0, expr->real}, expr->type);
        bool is_huge = !expr->type->is_signed && expr->integer > INT64_MAX;
        return (Constant){is_huge ? CONSTANT_HUGE : CONSTANT_INTEGER, (int64_t)expr->integer, 0};
    }
    switch (expr->kind) {
    case EXPR_GROUP: return constant_of(expr->operand);
    case EXPR_MACRO: return constant_of(expr->expansion);
    case EXPR_CAST: return within(constant_of(expr->operand), expr->type);
    case EXPR_BINARY:
        return operation(constant_of(expr->lhs), expr->op, constant_of(expr->rhs), expr->type);
    case EXPR_UNARY:
        if (expr->op != OPERATOR_NEGATE)
            return expr->op == OPERATOR_PLUS ? constant_of(expr->operand) : UNKNOWN;
        return operation(constant_of(expr->operand), OPERATOR_MULTIPLY, integer_constant(-1),
                         expr->type);
    default: return UNKNOWN;
    }
}
