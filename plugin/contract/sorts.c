#include "contract/sorts.h"

#include "contract/conversions.h"

ParamContract *subject_of(const ExprContext *context, const Expr *expr)
{
    expr = expr_without_groups(expr);
    return expr->kind == EXPR_PARAM ? subject_at(context->contract, expr->index) : NULL;
}

const Type *element_type(const ExprContext *context, const Expr *expr)
{
    const ParamContract *subject = subject_of(context, expr);
    const Type *type = expr->type->category == TYPE_POINTER ? expr->type->target : expr->type;
    if (subject && subject->fit.is_counted)
        return type;
    if (type->category != TYPE_STRUCT || !class_is_list(class_of(context->unit, type)))
        return NULL;
    const Field *data = field_named(context->unit, type, "data");
    return data ? data->type->target : NULL;
}

bool is_integer_list(const ExprContext *context, const Expr *expr)
{
    const Type *element = element_type(context, expr);
    return element && type_is_integer(element);
}

const Type *tensor_type(const Unit *unit, const Type *type)
{
    for (int pointers = 0; type && pointers < 2; pointers++) {
        TypeClass type_class = class_of(unit, type);
        if (type_class == CLASS_TENSOR || type_class == CLASS_OWN_TENSOR)
            return type;
        type = type->category == TYPE_POINTER ? type->target : NULL;
    }
    return NULL;
}

bool is_integer(const Expr *expr)
{
    return type_is_whole_number(expr->type) || expr->type->is_scoped;
}

bool is_real(const Expr *expr)
{
    return type_is_number(expr->type) && !is_integer(expr);
}

bool is_string(const Expr *expr)
{
    return expr->type->category == TYPE_POINTER && expr->type->target->category == TYPE_CHAR;
}

bool is_string_literal(const Expr *expr)
{
    expr = expr_without_groups(expr);
    return expr->kind == EXPR_MACRO ? is_string_literal(expr->expansion)
                                    : expr->kind == EXPR_STRING;
}

bool is_computed_list(const Expr *expr)
{
    expr = expr_without_groups(expr);
    switch (expr->kind) {
    case EXPR_SYMBOL:
    case EXPR_MEMBER:
    case EXPR_BUILTIN:
    case EXPR_SLICE:
    case EXPR_LIST: return expr->type->category == TYPE_STRUCT;
    case EXPR_CONDITIONAL:
        return expr->type->category == TYPE_STRUCT && equal(type_tag(expr->type), "cop_int_list");
    default: return false;
    }
}

const Type *our_type(const ExprContext *context, const char *name)
{
    Overloads found = expr_find_global(context, name, false);
    return found.count > 0 && LAST(found)->node
               ? node_details(context->unit, LAST(found)->node)->type
               : &INT_TYPE;
}

int sign_of(Operator op)
{
    switch (op) {
    case OPERATOR_LESS: return COP_LESS_;
    case OPERATOR_GREATER: return COP_GREATER_;
    case OPERATOR_LESS_EQUAL: return COP_AT_MOST_;
    case OPERATOR_GREATER_EQUAL: return COP_AT_LEAST_;
    case OPERATOR_EQUAL: return COP_EQUAL_;
    case OPERATOR_NOT_EQUAL: return COP_UNEQUAL_;
    default: return *operator_text(op);
    }
}

/* The value, if a type of this sort holds it on every target. */
static cop_value_ within(cop_value_ value, const Type *type)
{
    if (value.state || !type_is_number(type))
        return cop_skip_();
    if (!type_is_whole_number(type)) {
        value = value.layout == COP_AS_REAL_ ? value : cop_to_double_(value);
        return type->bits == 32 ? cop_to_float_(value) : value;
    }
    if (value.layout != COP_AS_INTEGER_)
        return cop_skip_();
    if (type->is_signed && type->bits >= 64)
        return value;
    unsigned bits =
        type->category == TYPE_BOOL ? 1 : (type->bits < 32 ? type->bits : 32) - type->is_signed;
    int64_t limit = (int64_t)1 << bits;
    return value.integer < limit && value.integer >= (type->is_signed ? -limit : 0) ? value
                                                                                    : cop_skip_();
}

static cop_value_ constant_operation(const Expr *expr)
{
    cop_value_ left = within(constant_of(expr->lhs), expr->type),
               right = within(constant_of(expr->rhs), expr->type);
    if (operator_compares(expr->op) || expr->op == OPERATOR_AND || expr->op == OPERATOR_OR)
        return cop_skip_();
    return within(is_real(expr) ? cop_real_math_(left, sign_of(expr->op), right)
                                : cop_math_(left, sign_of(expr->op), right),
                  expr->type);
}

cop_value_ constant_of(const Expr *expr)
{
    if (expr->is_constant && expr->kind != EXPR_MACRO)
        return is_real(expr) ? within(cop_double_(expr->real), expr->type)
                             : cop_bits_(expr->integer, !expr->type->is_signed);
    switch (expr->kind) {
    case EXPR_GROUP: return constant_of(expr->operand);
    case EXPR_MACRO: return constant_of(expr->expansion);
    case EXPR_CAST: return within(constant_of(expr->operand), expr->type);
    case EXPR_BINARY: return constant_operation(expr);
    case EXPR_UNARY: {
        cop_value_ operand = constant_of(expr->operand);
        if (expr->op != OPERATOR_NEGATE)
            return expr->op == OPERATOR_PLUS ? operand : cop_skip_();
        return within(is_real(expr) ? cop_real_math_(operand, '*', cop_double_(-1))
                                    : cop_math_(cop_int_(0), '-', operand),
                      expr->type);
    }
    default: return cop_skip_();
    }
}
