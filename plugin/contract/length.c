#include "contract/length.h"

typedef struct {
    Arena *arena;
    Length *length;
    const char *end; /* of the text */
    Strings known;   /* the pointers that are tested, as in `n ? *n : 0`, or are listed already */
    unsigned conditions; /* that the operand in hand is behind */
} Walk;

static bool is_in_array(const Expr *pointer)
{
    pointer = expr_without_groups(pointer);
    if (pointer->kind == EXPR_BINARY)
        return is_in_array(pointer->lhs) || is_in_array(pointer->rhs);
    return pointer->type->is_array && pointer->kind != EXPR_PARAM;
}

static void note_followed(Walk *walk, Expr *pointer)
{
    const char *text = token_string(walk->arena, pointer->text);
    if (is_in_array(pointer) || has_string(&walk->known, text))
        return;
    walk->length->needs_mending |= walk->conditions > 0;
    PUSH(walk->arena, walk->length->pointers, pointer);
    PUSH(walk->arena, walk->known, text);
}

/* Stored stubs list the pointers as this finds them, so it goes by the token after each operand. */
static void note_operand(Walk *walk, Expr *operand)
{
    const char *after = operand->text.text + operand->text.size;
    Lexer rest = lexer_over(after, (size_t)(walk->end - after));
    const char *next = token_string(walk->arena, lexer_next(&rest));
    if (operand->type->category != TYPE_POINTER || operand->kind == EXPR_BINARY ||
        operand->kind == EXPR_CONDITIONAL)
        return;
    if (equal(next, "+"))
        note_followed(walk, operand);
    else if (is_one_of(next, "? && == !="))
        PUSH(walk->arena, walk->known, token_string(walk->arena, operand->text));
}

static bool is_fixed(Arena *arena, const Expr *expr)
{
    Exprs operands = expr_operands(arena, expr);
    bool are_fixed = operands.count > 0;
    EACH (operand, operands)
        are_fixed = are_fixed && is_fixed(arena, *operand);
    return are_fixed || expr->is_constant || expr->kind == EXPR_SIZEOF;
}

static void walk_expr(Walk *walk, Expr *expr, bool is_evaluated)
{
    if (expr->kind == EXPR_PARAM)
        PUSH(walk->arena, walk->length->reads, expr->index);
    if (expr->kind == EXPR_SIZEOF && expr->operand && *expr->operand->text.text == '(')
        return;
    is_evaluated = is_evaluated && expr->kind != EXPR_SIZEOF;
    if (is_evaluated && (expr->op == OPERATOR_DIVIDE || expr->op == OPERATOR_REMAINDER))
        walk->length->needs_mending |=
            type_is_integer(expr->type) && !is_fixed(walk->arena, expr->rhs);

    Exprs operands = expr_operands(walk->arena, expr);
    EACH (each, operands) {
        Expr *operand = *each;
        bool is_behind =
            expr->kind == EXPR_CONDITIONAL
                ? operand != expr->condition
                : (expr->op == OPERATOR_AND || expr->op == OPERATOR_OR) && operand == expr->rhs;
        walk->conditions += is_behind;
        walk_expr(walk, operand, is_evaluated);
        walk->conditions -= is_behind;
        if (!is_evaluated)
            continue;
        if (expr->kind == EXPR_CALL && operand == expr->operand &&
            operand->type->category == TYPE_POINTER)
            walk->length->needs_mending = true;
        if ((expr->kind == EXPR_INDEX && operand == expr->lhs) || expr->is_arrow ||
            expr->op == OPERATOR_DEREFERENCE)
            note_followed(walk, operand);
        else if (expr->op == OPERATOR_NOT)
            PUSH(walk->arena, walk->known, token_string(walk->arena, operand->text));
        else if (expr->kind == EXPR_BINARY || expr->kind == EXPR_CONDITIONAL)
            note_operand(walk, operand);
    }
}

const Length *length_resolve(ExprContext *context, const char *text)
{
    Arena *arena = context->unit->arena;
    Expr *value = expr_parse(context, text);
    if (!context->problem)
        expr_type(context, value);
    if (!context->problem && !type_is_integer(value->type))
        expr_fail(context, value->text, "is '%s', expected an integer", value->type->spelling);
    if (context->problem)
        return NULL;

    Length *length = NEW(arena, Length);
    length->value = value;
    walk_expr(&(Walk){arena, length, value->text.text + value->text.size, {0}, 0}, value, true);
    return length;
}
