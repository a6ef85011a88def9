#include "contract/terms.h"

#include "contract/conversions.h"
#include "contract/sorts.h"

static Term *with_operands(Arena *arena, Term parts, va_list operands)
{
    Term *term = NEW(arena, Term);
    *term = parts;
    for (const Term *operand; (operand = va_arg(operands, const Term *));)
        PUSH(arena, term->operands, operand);
    return term;
}

Term *term_new(Arena *arena, TermKind kind, ...)
{
    va_list operands;
    va_start(operands, kind);
    Term *term = with_operands(arena, (Term){.kind = kind}, operands);
    va_end(operands);
    return term;
}

Term *term_call(Arena *arena, OperationId operation, ...)
{
    va_list operands;
    va_start(operands, operation);
    Term *term = with_operands(arena, (Term){.kind = TERM_CALL, .operation = operation}, operands);
    va_end(operands);
    return term;
}

const Term *term_constant(Arena *arena, int64_t integer)
{
    Term *term = term_new(arena, TERM_CONSTANT, NULL);
    term->integer = integer;
    return term;
}

const Term *term_local(Arena *arena, Local *local)
{
    Term *term = term_new(arena, TERM_LOCAL, NULL);
    term->local = local;
    local->is_used = true;
    return term;
}

const Term *term_signed(Arena *arena, OperationId operation, const Term *a, int sign, const Term *b)
{
    Term *term = term_call(arena, operation, a, b, NULL);
    term->sign = sign;
    return term;
}

/* In plain C, the context has no contract. */
static bool is_list(const ExprContext *context, const Expr *expr)
{
    return context->contract && element_type(context, expr);
}

static bool compares_contents(const ExprContext *context, const Expr *expr)
{
    if (!context->contract || (expr->op != OPERATOR_EQUAL && expr->op != OPERATOR_NOT_EQUAL))
        return false;
    return (is_integer_list(context, expr->lhs) && is_integer_list(context, expr->rhs)) ||
           (is_string(expr->lhs) && is_string(expr->rhs) &&
            (is_string_literal(expr->lhs) || is_string_literal(expr->rhs)));
}

static bool is_number(const Expr *expr)
{
    return is_integer(expr) || is_real(expr);
}

/* Whether the runtime works out its value, and not C. */
static bool is_computed(const ExprContext *context, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_GROUP: return is_computed(context, expr->operand);
    case EXPR_UNARY: return expr->op != OPERATOR_DEREFERENCE && expr->op != OPERATOR_ADDRESS;
    case EXPR_BINARY:
        return expr->op == OPERATOR_AND || expr->op == OPERATOR_OR ||
               (is_number(expr->lhs) && is_number(expr->rhs)) || compares_contents(context, expr);
    case EXPR_CONDITIONAL: return is_number(expr) || (context->contract && is_computed_list(expr));
    case EXPR_CAST: return is_number(expr) && is_number(expr->operand);
    case EXPR_INDEX: return context->contract && is_computed_list(expr->lhs);
    default: return expr->kind >= EXPR_SYMBOL && expr->kind < EXPR_MACRO;
    }
}

static int state_if_null(const ExprContext *context, const Expr *pointer)
{
    pointer = expr_without_groups(pointer);
    const ParamContract *subject = context->contract ? subject_of(context, pointer) : NULL;
    if (subject && subject->kind->family != FAMILY_UNCHECKED) {
        if (subject->kind->presence == PRESENCE_OPTION ||
            subject->kind->family == FAMILY_KERNEL_NAME)
            return COP_SKIPPED_;
        return COP_FINE_;
    }
    const ParamContract *list =
        context->contract && pointer->kind == EXPR_INDEX ? subject_of(context, pointer->lhs) : NULL;
    if (list && list->is_nullable)
        return COP_SKIPPED_;
    bool is_object = (pointer->type->is_array && pointer->kind != EXPR_PARAM) ||
                     pointer->type->category != TYPE_POINTER || pointer->op == OPERATOR_ADDRESS ||
                     is_string_literal(pointer);
    return is_object ? COP_FINE_ : COP_FOLLOWS_NULL_;
}

static void mark_followed(ExprContext *context, Expr *pointer)
{
    Arena *arena = context->unit->arena;
    const ParamContract *subject = context->contract ? subject_of(context, pointer) : NULL;
    if (subject && subject->fit.is_counted) {
        Expr *list = NEW(arena, Expr);
        *list = *expr_without_groups(pointer);
        pointer->first = term_call(arena, OPERATION_place, term_of(context, list),
                                   term_constant(arena, 0), NULL);
    }
    pointer->state_if_null = state_if_null(context, pointer);
}

/* Within C, finds what the runtime must compute, and the pointers that must be tested. */
static void mark(ExprContext *context, Expr *expr)
{
    Arena *arena = context->unit->arena;
    if (expr->computed || expr->kind == EXPR_SIZEOF)
        return;
    if (is_computed(context, expr)) {
        const Term *term = term_of(context, expr);
        expr->computed =
            is_list(context, expr) ? term_call(arena, OPERATION_known, term, NULL) : term;
    } else if (expr->kind == EXPR_INDEX && is_list(context, expr->lhs)) {
        if (!expr->place)
            expr->place = term_call(arena, OPERATION_place, term_of(context, expr->lhs),
                                    term_of(context, expr->rhs), NULL);
        mark(context, expr->lhs);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        expr->choice = term_of_condition(context, expr->condition);
        mark(context, expr->lhs);
        mark(context, expr->rhs);
    } else {
        Exprs operands = expr_operands(arena, expr);
        EACH (operand, operands) {
            mark(context, *operand);
            bool is_followed = expr->is_arrow || expr->op == OPERATOR_DEREFERENCE ||
                               expr->op == OPERATOR_ADD || expr->kind == EXPR_INDEX ||
                               (expr->op == OPERATOR_SUBTRACT && *operand == expr->lhs) ||
                               (expr->kind == EXPR_CALL && *operand == expr->operand);
            if (is_followed && (*operand)->type->category == TYPE_POINTER)
                mark_followed(context, *operand);
        }
    }
}

const Term *term_of_source(ExprContext *context, Expr *expr, Access access)
{
    Term *term = term_new(context->unit->arena, TERM_SOURCE, NULL);
    mark(context, expr);
    term->expr = expr;
    term->access = access;
    return term;
}

static const Term *followed(ExprContext *context, Expr *expr, Access access)
{
    expr->state_if_null = state_if_null(context, expr);
    return term_of_source(context, expr, access);
}

const Term *term_of_view(ExprContext *context, Expr *tensor)
{
    Unit *unit = context->unit;
    const Term *pointer = followed(context, tensor, ACCESS_TENSOR);
    Term *view = term_new(unit->arena, TERM_VIEW, pointer, NULL);
    view->view = own_tensor_type(unit, tensor_type(unit, tensor->type));
    view->local = subject_of(context, tensor) ? subject_of(context, tensor)->view : NULL;
    return view->view ? view : pointer;
}

static const Term *term_of_tensor(ExprContext *context, Expr *tensor)
{
    const ParamContract *subject = subject_of(context, tensor);
    return subject && subject->view ? term_local(context->unit->arena, subject->view)
                                    : term_of_view(context, tensor);
}

const Term *term_of_shape(ExprContext *context, Expr *tensor)
{
    return term_call(context->unit->arena, OPERATION_shape, term_of_tensor(context, tensor), NULL);
}

const Term *term_of_member(ExprContext *context, Expr *tensor, MemberId member)
{
    Arena *arena = context->unit->arena;
    const ParamContract *subject = subject_of(context, tensor);
    if (is_list(context, tensor))
        return term_call(arena, OPERATION_size, term_of(context, tensor), NULL);
    if (member < MEMBER_RANK || member > MEMBER_SHAPE)
        return term_call(arena, MEMBERS[member].read, term_of_tensor(context, tensor), NULL);
    const Term *shape = subject && subject->shape ? term_local(arena, subject->shape)
                                                  : term_of_shape(context, tensor);
    return member == MEMBER_SHAPE ? shape : term_call(arena, MEMBERS[member].read, shape, NULL);
}

const Term *term_of_real(ExprContext *context, Expr *expr, const Type *type)
{
    Arena *arena = context->unit->arena;
    const Term *term = term_of(context, expr);
    term = is_real(expr) ? term : term_call(arena, OPERATION_to_double, term, NULL);
    return type->bits == 32 && !(is_real(expr) && expr->type->bits == 32)
               ? term_call(arena, OPERATION_to_float, term, NULL)
               : term;
}

static const Term *compared_to_zero(ExprContext *context, Expr *expr, int relation)
{
    Arena *arena = context->unit->arena;
    const Term *zero = term_constant(arena, 0);
    if (is_real(expr))
        return term_signed(arena, OPERATION_compare_reals, term_of(context, expr), relation,
                           term_call(arena, OPERATION_to_double, zero, NULL));
    if (is_integer(expr))
        return term_signed(arena, OPERATION_compare_integers, term_of(context, expr), relation,
                           zero);
    const Term *is_set = term_of_source(context, expr, ACCESS_IS_SET);
    return relation == COP_UNEQUAL_
               ? is_set
               : term_signed(arena, OPERATION_compare_integers, is_set, relation, zero);
}

const Term *term_of_condition(ExprContext *context, Expr *expr)
{
    Operator op = expr_without_groups(expr)->op;
    bool is_truth = operator_compares(op) || op == OPERATOR_AND || op == OPERATOR_OR ||
                    op == OPERATOR_NOT || expr->type->category == TYPE_BOOL;
    return is_truth ? term_of(context, expr) : compared_to_zero(context, expr, COP_UNEQUAL_);
}

static const Term *term_of_unary(ExprContext *context, Expr *expr)
{
    Arena *arena = context->unit->arena;
    if (expr->op == OPERATOR_NOT)
        return compared_to_zero(context, expr->operand, COP_EQUAL_);
    const Term *operand = term_of(context, expr->operand);
    if (expr->op == OPERATOR_PLUS)
        return operand;
    if (is_real(expr))
        return term_signed(arena, OPERATION_real_math, operand, '*',
                           term_call(arena, OPERATION_to_double, term_constant(arena, -1), NULL));
    int64_t from = expr->op == OPERATOR_COMPLEMENT ? -1 : 0;
    if (operand->kind == TERM_CONSTANT)
        return term_constant(arena, from - operand->integer);
    return term_signed(arena, OPERATION_math, term_constant(arena, from), '-', operand);
}

static const Term *term_of_binary(ExprContext *context, Expr *expr)
{
    Arena *arena = context->unit->arena;
    bool compares = operator_compares(expr->op);
    if (expr->op == OPERATOR_AND || expr->op == OPERATOR_OR)
        return term_new(arena, expr->op == OPERATOR_AND ? TERM_AND : TERM_OR,
                        term_of_condition(context, expr->lhs),
                        term_of_condition(context, expr->rhs), NULL);
    if (is_real(expr->lhs) || is_real(expr->rhs)) {
        const Type *type = common_number_type(expr->lhs->type, expr->rhs->type);
        const Term *term =
            term_signed(arena, compares ? OPERATION_compare_reals : OPERATION_real_math,
                        term_of_real(context, expr->lhs, type), sign_of(expr->op),
                        term_of_real(context, expr->rhs, type));
        return !compares && type->bits == 32 ? term_call(arena, OPERATION_to_float, term, NULL)
                                             : term;
    }
    OperationId operation = !compares                     ? OPERATION_math
                            : is_integer(expr->lhs)       ? OPERATION_compare_integers
                            : is_list(context, expr->lhs) ? OPERATION_compare_lists
                                                          : OPERATION_compare_texts;
    return term_signed(arena, operation, term_of(context, expr->lhs), sign_of(expr->op),
                       term_of(context, expr->rhs));
}

static const Term *term_of_cast(ExprContext *context, Expr *cast)
{
    Arena *arena = context->unit->arena;
    if (is_real(cast))
        return term_of_real(context, cast->operand, cast->type);
    if (cast->type->category == TYPE_BOOL)
        return compared_to_zero(context, cast->operand, COP_UNEQUAL_);
    const Term *whole = term_of(context, cast->operand);
    whole = is_real(cast->operand) ? term_call(arena, OPERATION_truncate, whole, NULL) : whole;
    Term *wrapped = term_new(arena, TERM_WRAP, whole, NULL);
    wrapped->expr = cast;
    wrapped->must_fit = is_real(cast->operand);
    return wrapped;
}

static const Term *with_item(ExprContext *context, const Term *list, Expr *item)
{
    Arena *arena = context->unit->arena;
    list = list ? list : term_call(arena, OPERATION_no_items, NULL);
    if (!item)
        return list;
    if (item->kind == EXPR_RUN)
        return term_call(arena, OPERATION_extend, list, term_of(context, item->operand), NULL);
    return term_call(arena, OPERATION_append, list, term_of(context, item), NULL);
}

static const Term *term_of_builtin(ExprContext *context, Expr *call)
{
    Arena *arena = context->unit->arena;
    const Builtin *builtin = call->builtin;
    Term *term = term_call(arena, builtin->operation, NULL);
    for (size_t i = 0; i < call->items.count; i++) {
        Expr *argument = call->items.items[i];
        char wanted = builtin_param(builtin, i);
        const Term *operand = wanted == 'B' ? term_of_condition(context, argument)
                              : wanted == 'E' && is_integer(argument)
                                  ? with_item(context, NULL, argument)
                                  : term_of(context, argument);
        if (wanted == 'T')
            term->view = own_tensor_type(
                context->unit, tensor_type(context->unit, element_type(context, argument)));
        if (i >= 2 && ends_with(builtin->params, "+"))
            term = term_call(arena, builtin->operation, term, NULL);
        PUSH(arena, term->operands, operand);
    }
    if (builtin_param(builtin, call->items.count) == '1')
        PUSH(arena, term->operands, term_constant(arena, 1));
    return term;
}

static const Term *term_of_slice(ExprContext *context, Expr *slice)
{
    Arena *arena = context->unit->arena;
    const Term *from = slice->lhs ? term_of(context, slice->lhs) : term_constant(arena, 0);
    return term_call(arena, slice->rhs ? OPERATION_slice : OPERATION_rest,
                     term_of(context, slice->operand), from,
                     slice->rhs ? term_of(context, slice->rhs) : NULL, NULL);
}

static const Term *term_of_c(ExprContext *context, Expr *expr)
{
    Arena *arena = context->unit->arena;
    const Expr *bare = expr_without_groups(expr);
    if (bare->kind == EXPR_NUMBER && is_integer(bare) && bare->integer <= INT32_MAX)
        return term_constant(arena, (int64_t)bare->integer);
    if (is_number(expr))
        return term_of_source(context, expr, is_real(expr) ? ACCESS_REAL : ACCESS_INTEGER);
    ParamContract *subject = subject_of(context, expr);
    if (!subject || !subject->fit.is_counted)
        return followed(context, expr, is_list(context, expr) ? ACCESS_LIST : ACCESS_TEXT);
    Term *elements = term_new(arena, TERM_SOURCE, term_local(arena, subject->size), NULL);
    elements->expr = expr;
    elements->access = ACCESS_ELEMENTS;
    return elements;
}

static const Term *term_of_branch(ExprContext *context, const Expr *choice, Expr *branch)
{
    return is_real(choice) ? term_of_real(context, branch, choice->type) : term_of(context, branch);
}

const Term *term_of(ExprContext *context, Expr *expr)
{
    Arena *arena = context->unit->arena;
    if (!is_computed(context, expr))
        return term_of_c(context, expr);
    switch (expr->kind) {
    case EXPR_GROUP: return term_of(context, expr->operand);
    case EXPR_UNARY: return term_of_unary(context, expr);
    case EXPR_BINARY: return term_of_binary(context, expr);
    case EXPR_CAST: return term_of_cast(context, expr);
    case EXPR_CONDITIONAL:
        return term_new(arena, TERM_IF, term_of_condition(context, expr->condition),
                        term_of_branch(context, expr, expr->lhs),
                        term_of_branch(context, expr, expr->rhs), NULL);
    case EXPR_INDEX:
        return term_call(arena, OPERATION_at, term_of(context, expr->lhs),
                         term_of(context, expr->rhs), NULL);
    case EXPR_SYMBOL: return term_local(arena, expr->symbol->local);
    case EXPR_MEMBER: return term_of_member(context, expr->operand, (MemberId)expr->index);
    case EXPR_BUILTIN: return term_of_builtin(context, expr);
    case EXPR_SLICE: return term_of_slice(context, expr);
    case EXPR_TABLED: {
        Term *term = term_new(arena, TERM_CONSTANT, NULL);
        term->integer = (int64_t)expr->integer;
        term->spelling = expr->name;
        return term;
    }
    case EXPR_LIST: {
        const Term *list = with_item(context, NULL, NULL);
        EACH (item, expr->items)
            list = with_item(context, list, *item);
        return list;
    }
    default: return term_call(arena, OPERATION_skip, NULL);
    }
}

const Term *term_of_plain(ExprContext *context, Expr *expr)
{
    ExprContext plain = *context;
    plain.contract = NULL;
    return term_of(&plain, expr);
}
