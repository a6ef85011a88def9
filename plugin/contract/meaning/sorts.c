#include "contract/meaning/sorts.h"

#include "contract/meaning/conversions.h"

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

bool are_buffers(const ExprContext *context, const Expr *one, const Expr *other)
{
    const ParamContract *first = subject_of(context, one), *second = subject_of(context, other);
    return first && second && first->fit.is_buffer && second->fit.is_buffer;
}

bool are_integer_lists(const ExprContext *context, const Expr *one, const Expr *other)
{
    return is_integer_list(context, one) && is_integer_list(context, other) &&
           !are_buffers(context, one, other);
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
