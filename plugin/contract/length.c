#include "contract/length.h"

typedef struct {
    Arena *arena;
    Length *length;
    const char *end; /* of the text */
    Strings known;   /* the pointers that are tested, as in `n ? *n : 0`, or are listed already */
} Walk;

static void note_followed(Walk *walk, Expr *pointer)
{
    const char *text = token_string(walk->arena, pointer->text);
    bool is_never_null =
        pointer->type->is_array && expr_without_groups(pointer)->kind != EXPR_PARAM;
    if (is_never_null || has_string(&walk->known, text))
        return;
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

static void walk_expr(Walk *walk, Expr *expr, bool is_evaluated)
{
    if (expr->kind == EXPR_PARAM)
        PUSH(walk->arena, walk->length->reads, expr->index);
    if (expr->kind == EXPR_SIZEOF && expr->operand && *expr->operand->text.text == '(')
        return;
    is_evaluated = is_evaluated && expr->kind != EXPR_SIZEOF;

    Exprs operands = expr_operands(walk->arena, expr);
    EACH (each, operands) {
        Expr *operand = *each;
        walk_expr(walk, operand, is_evaluated);
        if (!is_evaluated)
            continue;
        if ((expr->kind == EXPR_INDEX && operand == expr->lhs) || expr->is_arrow ||
            expr->op == OPERATOR_DEREFERENCE)
            note_followed(walk, operand);
        else if (expr->op == OPERATOR_NOT)
            PUSH(walk->arena, walk->known, token_string(walk->arena, operand->text));
        else if (expr->kind == EXPR_BINARY || expr->kind == EXPR_CONDITIONAL)
            note_operand(walk, operand);
    }
}

const Length *length_resolve(ExprContext *context, const Entry *entry)
{
    Arena *arena = context->unit->arena;
    Expr *value = expr_parse(context, entry->expanded_length);
    if (!context->problem)
        expr_type(context, value);
    if (!context->problem && !type_is_integer(value->type))
        expr_fail(context, value->text, "is '%s', expected an integer", value->type->spelling);
    if (context->problem)
        return NULL;

    Length *length = NEW(arena, Length);
    length->value = value;
    walk_expr(&(Walk){arena, length, value->text.text + value->text.size, {0}}, value, true);
    return length;
}
