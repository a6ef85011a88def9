/* Resolves the names of an expression, and types its nodes from the leaves up. */
#include <string.h>

#include "contract/meaning/clause_typing.h"
#include "contract/meaning/conversions.h"

/* The compiler's own functions that are of use here, or that standard macros stand for. */
static const struct {
    const char *names;
    size_t arguments;
    const Type *argument, *result;
} INTRINSICS[] = {
    {"popcount popcountl popcountll clz clzl clzll ctz ctzl ctzll ffs ffsl ffsll parity parityl "
     "parityll abs labs llabs",
     1, &INT_TYPE, &INT_TYPE},
    {"expect", 2, &INT_TYPE, &INT_TYPE},
    {"isnan isinf isinf_sign isfinite isnormal signbit", 1, &DOUBLE_TYPE, &INT_TYPE},
    {"fabs", 1, &DOUBLE_TYPE, &DOUBLE_TYPE},
    {"inf huge_val", 0, NULL, &DOUBLE_TYPE},
    {"inff huge_valf", 0, NULL, &FLOAT_TYPE},
};

static const char *text_of(const ExprContext *context, const Expr *expr)
{
    return token_string(context->unit->arena, expr->text);
}

const Type *expr_misuse(ExprContext *context, const Expr *expr, const char *as)
{
    expr_fail(context, expr->text, "uses '%s' as %s, but it is '%s'", text_of(context, expr), as,
              expr->type->spelling);
    return &INT_TYPE;
}

static const Type *intrinsic_type(Arena *arena, const char *name)
{
    for (size_t i = 0; starts_with(name, "__builtin_") && i < COUNT(INTRINSICS); i++) {
        if (!is_one_of(name + strlen("__builtin_"), INTRINSICS[i].names))
            continue;
        Type *type = NEW(arena, Type);
        *type = (Type){.category = TYPE_FUNCTION,
                       .spelling = name,
                       .canonical = name,
                       .target = INTRINSICS[i].result};
        while (type->params.count < INTRINSICS[i].arguments)
            PUSH(arena, type->params, INTRINSICS[i].argument);
        return type;
    }
    return NULL;
}

static void take_global(ExprContext *context, Expr *expr, Overloads found)
{
    const Node *node = node_details(context->unit, LAST(found)->node);
    expr->kind = EXPR_GLOBAL;
    expr->overloads = found;
    expr->type = node->type;
    expr->is_constant = node->is_constant;
    expr->integer = node->integer;
}

static void type_name(ExprContext *context, Expr *expr)
{
    Unit *unit = context->unit;
    expr->index = expr_param_index(context, expr->text);
    if (expr->index != SIZE_MAX) {
        expr->kind = EXPR_PARAM;
        expr->type = signature_of(unit, context->annotated)->params.items[expr->index].type;
        return;
    }
    if (context->definition &&
        expr_param_index(&(ExprContext){.unit = unit, .annotated = context->definition},
                         expr->text) != SIZE_MAX)
        expr_fail(context, expr->text, "uses '%s', which a parameter of the definition hides",
                  expr->name);

    Overloads found = expr_find_global(context, expr->name, false);
    if (found.count > 0 && LAST(found)->kind == GLOBAL_VALUE) {
        take_global(context, expr, found);
    } else if (is_one_of(expr->name, "true false") && unit->is_cxx) {
        *expr = (Expr){.kind = EXPR_NUMBER,
                       .text = expr->text,
                       .type = &BOOL_TYPE,
                       .is_constant = true,
                       .integer = *expr->name == 't'};
    } else if (is_one_of(expr->name, "nullptr __null") && unit->is_cxx) {
        expr->kind = EXPR_NULL;
        expr->type = type_pointer_to(unit->arena, &VOID_TYPE);
    } else {
        expr_fail(context, expr->text, "uses '%s', which is no parameter or constant%s", expr->name,
                  advice_on_name(context, expr->name));
    }
}

static const Type *target_of(ExprContext *context, const Expr *pointer)
{
    if (pointer->type->category != TYPE_POINTER)
        return expr_misuse(context, pointer, "a pointer");
    if (pointer->type->target->is_incomplete)
        expr_fail(context, pointer->text, "follows '%s', but '%s' is not defined here",
                  text_of(context, pointer), pointer->type->target->spelling);
    return pointer->type->target;
}

bool expr_has_address(const Expr *expr)
{
    expr = expr_without_groups(expr);
    if (expr->kind == EXPR_FIELD)
        return !expr->is_bit_field && (expr->is_arrow || expr_has_address(expr->operand));
    return expr->kind == EXPR_PARAM || expr->kind == EXPR_INDEX ||
           (expr->kind == EXPR_GLOBAL && !expr->is_constant) ||
           (expr->kind == EXPR_UNARY && expr->op == OPERATOR_DEREFERENCE);
}

static const Type *type_unary(ExprContext *context, const Expr *expr)
{
    const Expr *operand = expr->operand;
    switch (expr->op) {
    case OPERATOR_DEREFERENCE: return target_of(context, operand);
    case OPERATOR_ADDRESS:
        if (!expr_has_address(operand))
            expr_fail(context, operand->text, "takes the address of '%s', which has none",
                      text_of(context, operand));
        return type_pointer_to(context->unit->arena, operand->type);
    case OPERATOR_NOT:
        return type_can_be_tested(operand->type) ? &INT_TYPE
                                                 : expr_misuse(context, operand, "a condition");
    case OPERATOR_COMPLEMENT:
        return type_is_whole_number(operand->type) ? common_number_type(operand->type, &INT_TYPE)
                                                   : expr_misuse(context, operand, "an integer");
    default:
        return type_is_number(operand->type) ? common_number_type(operand->type, &INT_TYPE)
                                             : expr_misuse(context, operand, "a number");
    }
}

static const Type *mismatch(ExprContext *context, const Expr *expr, const char *sign)
{
    expr_fail(context, expr->text, "has '%s' between '%s' and '%s'", sign,
              expr->lhs->type->spelling, expr->rhs->type->spelling);
    return &INT_TYPE;
}

static const Type *decayed(Arena *arena, const Type *type)
{
    return type->is_array ? type_pointer_to(arena, type->target) : type;
}

static const Type *type_pointer_arithmetic(ExprContext *context, const Expr *expr)
{
    bool is_left = expr->lhs->type->category == TYPE_POINTER;
    const Expr *pointer = is_left ? expr->lhs : expr->rhs, *other = is_left ? expr->rhs : expr->lhs;
    if (context->unit->is_cxx || pointer->type->target->category != TYPE_VOID)
        target_of(context, pointer);
    if (type_is_whole_number(other->type) && (is_left || expr->op == OPERATOR_ADD))
        return decayed(context->unit->arena, pointer->type);
    return expr->op == OPERATOR_SUBTRACT && types_are_alike(pointer->type, other->type)
               ? &INT_TYPE
               : mismatch(context, expr, operator_text(expr->op));
}

static const Type *type_comparison(ExprContext *context, const Expr *expr)
{
    const Type *left = expr->lhs->type, *right = expr->rhs->type;
    bool orders = expr->op != OPERATOR_EQUAL && expr->op != OPERATOR_NOT_EQUAL;
    bool is_scalar = type_can_be_tested(left) || left->is_scoped;
    bool is_valid = is_scalar && have_common_type(context->unit, expr->lhs, expr->rhs) &&
                    !(orders && (type_is_pointer(left) || type_is_pointer(right)) &&
                      (is_null_constant(expr->lhs) || is_null_constant(expr->rhs)));
    return is_valid ? &INT_TYPE : mismatch(context, expr, operator_text(expr->op));
}

static const Type *type_binary(ExprContext *context, const Expr *expr)
{
    const Type *left = expr->lhs->type, *right = expr->rhs->type;
    Operator op = expr->op;
    if (op == OPERATOR_AND || op == OPERATOR_OR) {
        const Expr *doubtful = type_can_be_tested(left) ? expr->rhs : expr->lhs;
        return type_can_be_tested(doubtful->type) ? &INT_TYPE
                                                  : expr_misuse(context, doubtful, "a condition");
    }
    if (operator_compares(op))
        return type_comparison(context, expr);
    bool adds = op == OPERATOR_ADD || op == OPERATOR_SUBTRACT;
    if (adds && (left->category == TYPE_POINTER || right->category == TYPE_POINTER))
        return type_pointer_arithmetic(context, expr);

    bool takes_reals = adds || op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE;
    bool (*suits)(const Type *) = takes_reals ? type_is_number : type_is_whole_number;
    if (!suits(left) || !suits(right))
        return expr_misuse(context, suits(left) ? expr->rhs : expr->lhs,
                           takes_reals ? "a number" : "an integer");
    const Expr *divisor = expr_without_groups(expr->rhs);
    if ((op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER) && divisor->kind == EXPR_NUMBER &&
        type_is_whole_number(left) && type_is_whole_number(right) && divisor->integer == 0)
        expr_fail(context, divisor->text, "divides by zero");
    bool shifts = op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT;
    return common_number_type(left, shifts ? &INT_TYPE : right);
}

static const Type *type_conditional(ExprContext *context, const Expr *expr)
{
    const Type *left = expr->lhs->type, *right = expr->rhs->type;
    if (!type_can_be_tested(expr->condition->type))
        return expr_misuse(context, expr->condition, "a condition");
    if (!have_common_type(context->unit, expr->lhs, expr->rhs))
        return mismatch(context, expr, ":");
    if (type_is_number(left) && type_is_number(right) &&
        !(left->category == TYPE_ENUM && types_are_alike(left, right)))
        return common_number_type(left, right);
    bool takes_right = is_null_constant(expr->lhs) ||
                       (right->category == TYPE_POINTER && !is_null_constant(expr->rhs) &&
                        (right->target->category == TYPE_VOID ||
                         (right->target->is_const && left->target->category != TYPE_VOID)));
    return decayed(context->unit->arena, takes_right && type_is_pointer(right) ? right : left);
}

static const Type *type_field(ExprContext *context, Expr *expr)
{
    const Type *record = expr->is_arrow ? target_of(context, expr->operand) : expr->operand->type;
    const Field *field = context->problem ? NULL : field_named(context->unit, record, expr->name);
    if (!field) {
        Token name = {TOKEN_WORD, expr->text.text + expr->text.size - strlen(expr->name),
                      strlen(expr->name)};
        expr_fail(context, name, "uses '%s', which is no field of '%s'", expr->name,
                  record->spelling);
        return &INT_TYPE;
    }
    expr->is_bit_field = field->is_bit_field;
    return field->type;
}

static bool may_be_left_out(const ExprContext *context, const Expr *callee, const Type *function,
                            size_t count)
{
    EACH (overload, callee->overloads)
        if ((*overload)->defaults >= count &&
            equal(node_details(context->unit, (*overload)->node)->type->canonical,
                  function->canonical))
            return true;
    return count == 0;
}

/* What is wrong with calling a function of this type, or NULL. */
static const char *call_problem(const ExprContext *context, const Expr *call, const Type *function,
                                Token *culprit)
{
    Arena *arena = context->unit->arena;
    size_t given = call->items.count, wanted = function->params.count;

    *culprit = call->text;
    if (given > wanted ? !function->takes_more
                       : !may_be_left_out(context, call->operand, function, wanted - given))
        return format_string(arena, "gives '%s' %zu argument%s, expected %zu",
                             text_of(context, call->operand), given, plural(given), wanted);
    for (size_t i = 0; i < given && i < wanted; i++) {
        const Expr *argument = call->items.items[i];
        *culprit = argument->text;
        if (!converts_to(context->unit, argument, function->params.items[i]))
            return format_string(arena, "gives '%s' '%s' as argument %zu, expected '%s'",
                                 text_of(context, call->operand), argument->type->spelling, i + 1,
                                 function->params.items[i]->spelling);
    }
    return NULL;
}

/* A builtin, or a function that C++ finds through an argument. Returns false for any other name. */
static bool type_hidden_callee(ExprContext *context, const Expr *call)
{
    Expr *callee = call->operand;
    if (callee->kind != EXPR_NAME || expr_param_index(context, callee->text) != SIZE_MAX)
        return false;
    callee->type = intrinsic_type(context->unit->arena, callee->name);
    if (callee->type) {
        callee->kind = EXPR_GLOBAL;
        return true;
    }
    for (size_t i = 0; context->unit->is_cxx && i < call->items.count; i++) {
        Overloads found = find_by_argument(
            context->unit, context->definition ? context->definition : context->annotated,
            callee->name, call->items.items[i]->type);
        if (found.count > 0) {
            take_global(context, callee, found);
            return true;
        }
    }
    return false;
}

static const Type *type_call(ExprContext *context, Expr *call)
{
    Expr *callee = call->operand;
    EACH (argument, call->items)
        expr_type(context, *argument);
    if (!type_hidden_callee(context, call))
        expr_type(context, callee);

    Token culprit = call->text;
    const Type *viable = NULL;
    EACH (overload, callee->overloads) {
        const Type *type = node_details(context->unit, (*overload)->node)->type;
        if (context->unit->is_cxx && type->category == TYPE_FUNCTION &&
            !call_problem(context, call, type, &culprit)) {
            call->is_overloaded |= viable && !equal(viable->canonical, type->canonical);
            viable = type;
        }
        if (type->category == TYPE_FUNCTION && !call_problem(context, call, type, &culprit) &&
            (type->params.count == call->items.count ||
             call_problem(context, call, callee->type, &culprit)))
            callee->type = type;
    }
    const Type *function =
        callee->type->category == TYPE_POINTER ? callee->type->target : callee->type;
    if (function->category != TYPE_FUNCTION)
        return expr_misuse(context, callee, "a function");
    const char *problem = call_problem(context, call, function, &culprit);
    if (problem)
        expr_fail(context, culprit, "%s", problem);
    return function->target;
}

static void check_sizeof(ExprContext *context, const Expr *operand)
{
    if (operand &&
        (operand->type->is_incomplete || operand->type->category == TYPE_FUNCTION ||
         expr_without_groups(operand)->is_bit_field) &&
        expr_without_groups(operand)->kind != EXPR_PARAM)
        expr_fail(context, operand->text, "takes the size of '%s', which has none",
                  text_of(context, operand));
}

/* Its operands have their types. */
static const Type *type_of_operation(ExprContext *context, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_STRING: return type_pointer_to(context->unit->arena, &CHAR_TYPE);
    case EXPR_GROUP: return expr->operand->type;
    case EXPR_UNARY: return type_unary(context, expr);
    case EXPR_BINARY: return type_binary(context, expr);
    case EXPR_CONDITIONAL: return type_conditional(context, expr);
    case EXPR_FIELD: return type_field(context, expr);
    case EXPR_INDEX:
        return type_is_whole_number(expr->rhs->type) ? target_of(context, expr->lhs)
                                                     : expr_misuse(context, expr->rhs, "an index");
    case EXPR_SIZEOF: check_sizeof(context, expr->operand); return expr->type;
    case EXPR_CAST:
        if (!can_be_cast(context->unit, expr))
            expr_fail(context, expr->text, "casts '%s' to '%s'", expr->operand->type->spelling,
                      expr->type->spelling);
        return expr->type;
    default: return expr->type;
    }
}

void expr_type(ExprContext *context, Expr *expr)
{
    if (context->contract && !context->problem && type_clause_form(context, expr)) {
        expr->type = expr->type ? expr->type : &INT_TYPE;
        return;
    }
    Exprs operands =
        expr->kind == EXPR_CALL ? (Exprs){0} : expr_operands(context->unit->arena, expr);
    EACH (operand, operands)
        expr_type(context, *operand);
    if (context->problem)
        expr->type = &INT_TYPE;
    else if (expr->kind == EXPR_NAME)
        type_name(context, expr);
    else if (!context->contract || !type_clause_operation(context, expr))
        expr->type =
            expr->kind == EXPR_CALL ? type_call(context, expr) : type_of_operation(context, expr);
    expr->type = expr->type ? expr->type : &INT_TYPE;
}
