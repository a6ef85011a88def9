#include "contract/syntax/expression.h"

#define NUMBER_TYPE(kind, name, sign, width)                                                       \
    {.category = (kind),                                                                           \
     .spelling = (name),                                                                           \
     .canonical = (name),                                                                          \
     .is_signed = (sign),                                                                          \
     .bits = (width)}
const Type INT_TYPE = NUMBER_TYPE(TYPE_INTEGER, "int", true, 64);
const Type UNSIGNED_TYPE = NUMBER_TYPE(TYPE_INTEGER, "unsigned", false, 64);
const Type BOOL_TYPE = NUMBER_TYPE(TYPE_BOOL, "bool", false, 8);
const Type CHAR_TYPE = NUMBER_TYPE(TYPE_CHAR, "char", true, 8);
const Type FLOAT_TYPE = NUMBER_TYPE(TYPE_REAL, "float", true, 32);
const Type DOUBLE_TYPE = NUMBER_TYPE(TYPE_REAL, "double", true, 64);
const Type VOID_TYPE = {
    .category = TYPE_VOID, .spelling = "void", .canonical = "void", .is_incomplete = true};

void expr_fail(ExprContext *context, Token culprit, const char *format, ...)
{
    if (context->problem)
        return;
    va_list arguments;
    va_start(arguments, format);
    context->problem = vformat_string(context->unit->arena, format, arguments);
    va_end(arguments);
    context->culprit = culprit;
}

static size_t index_in(const Signature *signature, Token name)
{
    for (size_t i = 0; name.kind == TOKEN_WORD && i < signature->params.count; i++) {
        if (token_is(name, signature->params.items[i].name))
            return i;
    }
    return SIZE_MAX;
}

size_t expr_param_index(const ExprContext *context, Token name)
{
    return index_in(signature_of(context->unit, context->annotated), name);
}

Overloads expr_find_global(const ExprContext *context, const char *name, bool is_tag)
{
    return find_global(context->unit,
                       context->definition ? context->definition : context->annotated, name,
                       is_tag);
}

Exprs expr_operands(Arena *arena, const Expr *expr)
{
    Exprs operands = {0};
    Expr *const named[] = {expr->operand, expr->condition, expr->lhs, expr->rhs};
    for (size_t i = 0; i < COUNT(named); i++) {
        if (named[i])
            PUSH(arena, operands, named[i]);
    }
    EACH (item, expr->items)
        PUSH(arena, operands, *item);
    return operands;
}

const Expr *expr_without_groups(const Expr *expr)
{
    while (expr->kind == EXPR_GROUP)
        expr = expr->operand;
    return expr;
}

const char *with_params_renamed(Arena *arena, Token text, const Signature *from,
                                const Signature *to)
{
    Text renamed = {.arena = arena};
    Lexer lexer = lexer_over(text.text, text.size);
    const char *copied = lexer_peek(&lexer).text;
    bool is_member = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        size_t index = is_member ? SIZE_MAX : index_in(from, token);
        text_append(&renamed, copied, (size_t)(token.text - copied));
        if (index < to->params.count)
            text_add(&renamed, to->params.items[index].name);
        else
            text_append(&renamed, token.text, token.size);
        copied = lexer.next;
        is_member = token_leads_to_member(token);
    }
    return text_string(&renamed);
}
