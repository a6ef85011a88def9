/* The one parser of expressions: recursive descent, with C's precedence. Each function has its part
 * of the grammar above it. After an error the input is at its end, so every loop stops. */
#include "contract/syntax/parser.h"

#include <string.h>

/* A chain such as a + b + c is one level to the parser, but a walk of its tree recurses. */
enum { TALLEST_TREE = 1000 };

static Expr *parse_conditional(Parser *parser);
static Expr *parse_unary(Parser *parser);

/* It covers the text from `start` to where the parser is. */
static Expr *finish(Parser *parser, const char *start, Expr parts)
{
    Expr *expr = NEW(parser->arena, Expr);
    *expr = parts;
    expr->text.text = start;
    expr->text.size = parser->lexer.next > start ? (size_t)(parser->lexer.next - start) : 0;
    Exprs operands = expr_operands(parser->arena, expr);
    EACH (operand, operands)
        expr->height = (*operand)->height >= expr->height ? (*operand)->height + 1 : expr->height;
    if (expr->height > (parser->context->contract ? MAX_EXPRESSION_DEPTH : TALLEST_TREE))
        expr_fail(parser->context, expr->text, "is nested too deeply");
    if (parser->context->problem)
        parser->lexer.next = parser->lexer.end;
    return expr;
}

static const char *next_start(const Parser *parser)
{
    return lexer_peek(&parser->lexer).text;
}

static const char *text_since(const Parser *parser, const char *start)
{
    return copy_bytes(parser->arena, start,
                      parser->lexer.next > start ? (size_t)(parser->lexer.next - start) : 0);
}

static Expr *fail_at_next(Parser *parser, const char *expected)
{
    Token token = lexer_peek(&parser->lexer);
    const char *text = token_string(parser->arena, token);
    if (token.kind == TOKEN_END)
        expr_fail(parser->context, token, "ends where %s is expected", expected);
    else if (is_one_of(text, "= ++ --"))
        expr_fail(parser->context, token, "has '%s', but may change nothing%s", text,
                  equal(text, "=") ? "; did you mean '=='?" : "");
    else
        expr_fail(parser->context, token, "has '%s' where %s is expected", text, expected);
    return finish(parser, token.text, (Expr){.kind = EXPR_NUMBER, .type = &INT_TYPE});
}

static void expect(Parser *parser, const char *text)
{
    if (!lexer_accept(&parser->lexer, text))
        fail_at_next(parser, format_string(parser->arena, "'%s'", text));
}

/* items: (conditional ("," conditional)*)? */
static Exprs parse_items(Parser *parser, const char *closer)
{
    Exprs items = {0};
    if (lexer_accept(&parser->lexer, closer))
        return items;
    do {
        Expr *item = parse_conditional(parser);
        PUSH(parser->arena, items, item);
    } while (lexer_accept(&parser->lexer, ","));
    expect(parser, closer);
    return items;
}

/* "static_cast" "<" type-name ">" "(" conditional ")" */
static Expr *parse_static_cast(Parser *parser, const char *start)
{
    expect(parser, "<");
    const char *type_start = next_start(parser);
    const Type *type = accept_type_name(parser);
    const char *name = text_since(parser, type_start);
    if (!type)
        return fail_at_next(parser, "a type");
    expect(parser, ">");
    expect(parser, "(");
    Expr *operand = parse_conditional(parser);
    expect(parser, ")");
    return finish(parser, start,
                  (Expr){.kind = EXPR_CAST,
                         .type = type,
                         .name = name,
                         .operand = operand,
                         .is_static_cast = true});
}

static Expr *parse_strings(Parser *parser, const char *start)
{
    Text text = {.arena = parser->arena};
    while (lexer_peek(&parser->lexer).kind == TOKEN_STRING && *next_start(parser) == '"') {
        Token literal = lexer_next(&parser->lexer);
        if (literal.size < 2 || literal.text[literal.size - 1] != '"')
            expr_fail(parser->context, literal, "has a string with no end");
        text_add(&text, token_unquoted(parser->arena, literal));
    }
    return finish(parser, start, (Expr){.kind = EXPR_STRING, .name = text_string(&text)});
}

/* list: "[" (item ("," item)*)? "]", where item: "..." | conditional "..."? */
static Expr *parse_list(Parser *parser, const char *start)
{
    Expr list = {.kind = EXPR_LIST};
    for (bool more = !token_is(lexer_peek(&parser->lexer), "]"); more;
         more = lexer_accept(&parser->lexer, ",")) {
        const char *item_start = next_start(parser);
        Expr *item = token_is(lexer_peek(&parser->lexer), "...") ? NULL : parse_conditional(parser);
        if (lexer_accept(&parser->lexer, "..."))
            item = finish(parser, item_start, (Expr){.kind = EXPR_RUN, .operand = item});
        PUSH(parser->arena, list.items, item);
    }
    expect(parser, "]");
    return finish(parser, start, list);
}

static Expr *parse_macro_argument(Parser *parser)
{
    Lexer rest = parser->lexer;
    Token argument = lexer_next_item(&rest);
    if (parser->context->needs_parsing(parser->context, argument))
        return parse_conditional(parser);
    parser->lexer = rest;
    return finish(parser, argument.text, (Expr){.kind = EXPR_VERBATIM, .type = &INT_TYPE});
}

/* macro: name ("(" (argument ("," argument)*)? ")")? */
static Expr *parse_macro(Parser *parser, const MacroUse *use)
{
    Token name = lexer_next(&parser->lexer);
    Expr macro = {.kind = EXPR_MACRO, .name = token_string(parser->arena, name)};
    macro.is_call = use->written.size > name.size && lexer_accept(&parser->lexer, "(");
    if (macro.is_call) {
        do {
            Expr *argument = parse_macro_argument(parser);
            PUSH(parser->arena, macro.items, argument);
        } while (lexer_accept(&parser->lexer, ","));
        expect(parser, ")");
    }
    macro.expansion = expr_parse_part(parser->context, use->expansion);
    return finish(parser, name.text, macro);
}

/* set: "{" items "}". Returns NULL if there is no list, set or macro here. */
static Expr *parse_clause_primary(Parser *parser, const char *start)
{
    EACH (use, parser->context->macros) {
        if (use->written.text == start)
            return parse_macro(parser, use);
    }
    if (lexer_accept(&parser->lexer, "["))
        return parse_list(parser, start);
    if (!lexer_accept(&parser->lexer, "{"))
        return NULL;
    Exprs items = parse_items(parser, "}");
    return finish(parser, start, (Expr){.kind = EXPR_SET, .items = items});
}

/* primary: number | character | string+ | name | "(" conditional ")" | static-cast */
static Expr *parse_primary(Parser *parser)
{
    Token token = lexer_peek(&parser->lexer);
    const char *start = token.text;
    Expr *special = parser->context->contract ? parse_clause_primary(parser, start) : NULL;
    if (special)
        return special;
    if (token.kind == TOKEN_STRING && *start == '"')
        return parse_strings(parser, start);
    if (token.kind == TOKEN_NUMBER || (token.kind == TOKEN_STRING && *start == '\'')) {
        Expr number = {.kind = EXPR_NUMBER, .text = lexer_next(&parser->lexer)};
        read_literal(parser->context, &number);
        return finish(parser, start, number);
    }
    if (lexer_accept(&parser->lexer, "(")) {
        Expr *inner = parse_conditional(parser);
        expect(parser, ")");
        return finish(parser, start, (Expr){.kind = EXPR_GROUP, .operand = inner});
    }
    if (parser->context->unit->is_cxx && lexer_accept(&parser->lexer, "static_cast"))
        return parse_static_cast(parser, start);
    const char *name = accept_name(parser);
    if (!name)
        return fail_at_next(parser, "a value");
    return finish(parser, start, (Expr){.kind = EXPR_NAME, .name = name, .text.kind = TOKEN_WORD});
}

static Expr *parse_field(Parser *parser, Expr *owner, bool is_arrow)
{
    if (lexer_peek(&parser->lexer).kind != TOKEN_WORD)
        return fail_at_next(parser, "a field");
    const char *name = token_string(parser->arena, lexer_next(&parser->lexer));
    return finish(parser, owner->text.text,
                  (Expr){.kind = EXPR_FIELD, .operand = owner, .name = name, .is_arrow = is_arrow});
}

/* index: conditional | conditional? ":" conditional? */
static Expr *parse_index(Parser *parser, Expr *owner)
{
    bool may_slice = parser->context->contract != NULL;
    Expr *index =
        may_slice && token_is(lexer_peek(&parser->lexer), ":") ? NULL : parse_conditional(parser);
    Expr result = {.kind = EXPR_INDEX, .lhs = owner, .rhs = index};
    if (may_slice && lexer_accept(&parser->lexer, ":")) {
        result = (Expr){.kind = EXPR_SLICE, .operand = owner, .lhs = index};
        result.rhs = token_is(lexer_peek(&parser->lexer), "]") ? NULL : parse_conditional(parser);
    }
    expect(parser, "]");
    return finish(parser, owner->text.text, result);
}

/* postfix: primary ("." word | "->" word | "[" conditional "]" | "(" items ")")* */
static Expr *parse_postfix(Parser *parser)
{
    Expr *expr = parse_primary(parser);
    for (;;) {
        if (lexer_accept(&parser->lexer, ".")) {
            expr = parse_field(parser, expr, false);
        } else if (lexer_accept(&parser->lexer, "->")) {
            expr = parse_field(parser, expr, true);
        } else if (lexer_accept(&parser->lexer, "[")) {
            expr = parse_index(parser, expr);
        } else if (lexer_accept(&parser->lexer, "(")) {
            Exprs arguments = parse_items(parser, ")");
            expr = finish(parser, expr->text.text,
                          (Expr){.kind = EXPR_CALL, .operand = expr, .items = arguments});
        } else {
            return expr;
        }
    }
}

/* After a parenthesis: whether it holds a type that this parser has no grammar for, or such
 * a literal. Its size needs no more than that the compiler knows it. */
static bool holds_unusual_type(Parser *parser)
{
    Parser trial = *parser;
    Lexer rest = parser->lexer;
    const char *first = token_string(parser->arena, lexer_next(&rest));
    Token second = lexer_next(&rest);
    if (equal(first, "__func__") || (is_one_of(first, "L u U u8") && second.kind == TOKEN_STRING) ||
        (!parser->context->unit->is_cxx &&
         (equal(first, "void") || (is_one_of(first, "struct union") && token_is(second, "{")))))
        return true;
    if (accept_type_name(&trial))
        return token_is(lexer_peek(&trial.lexer), "[") || token_is(lexer_peek(&trial.lexer), "(");
    if (lexer_accept(&trial.lexer, "("))
        return lexer_skip_group(&trial.lexer) && token_is(lexer_peek(&trial.lexer), "{");
    const char *name = accept_name(&trial);
    return name &&
           expr_param_index(parser->context, (Token){TOKEN_WORD, name, strlen(name)}) == SIZE_MAX &&
           (is_one_of(
                name,
                "typeof __typeof__ __typeof decltype _Atomic _Complex __int128 _Float16 __fp16 "
                "__bf16 wchar_t char16_t char32_t") ||
            (parser->context->unit->is_cxx && token_is(lexer_peek(&trial.lexer), "<")));
}

/* "sizeof" ("(" type-name ")" | unary) */
static Expr *parse_sizeof(Parser *parser, const char *start, bool is_offsetof)
{
    Expr size = {.kind = EXPR_SIZEOF, .type = &UNSIGNED_TYPE};
    Lexer before = parser->lexer;
    if (lexer_accept(&parser->lexer, "(")) {
        if ((is_offsetof || holds_unusual_type(parser)) && lexer_skip_group(&parser->lexer))
            return finish(parser, start, size);
        Token first = lexer_peek(&parser->lexer);
        const Type *type = accept_type_name(parser);
        if (type && (type->is_incomplete || type->category == TYPE_FUNCTION))
            expr_fail(parser->context, first, "takes the size of '%s', which has none",
                      type->spelling);
        if (type) {
            expect(parser, ")");
            return finish(parser, start, size);
        }
    }
    parser->lexer = before;
    size.operand = parse_unary(parser);
    return finish(parser, start, size);
}

static Expr *parse_prefixed(Parser *parser)
{
    Token token = lexer_peek(&parser->lexer);
    Operator op = unary_operator(token);
    if (op != OPERATOR_UNKNOWN && op < OPERATOR_INCREMENT) {
        lexer_next(&parser->lexer);
        Expr *operand = parse_unary(parser);
        return finish(parser, token.text, (Expr){.kind = EXPR_UNARY, .op = op, .operand = operand});
    }
    if (lexer_accept(&parser->lexer, "sizeof") ||
        lexer_accept(&parser->lexer, "__builtin_offsetof"))
        return parse_sizeof(parser, token.text, !token_is(token, "sizeof"));

    Lexer before = parser->lexer;
    const Type *type = lexer_accept(&parser->lexer, "(") ? accept_type_name(parser) : NULL;
    if (type) {
        const char *name = text_since(parser, token.text + 1);
        expect(parser, ")");
        Expr *operand = parse_unary(parser);
        return finish(parser, token.text,
                      (Expr){.kind = EXPR_CAST, .type = type, .name = name, .operand = operand});
    }
    parser->lexer = before;
    return parse_postfix(parser);
}

static bool go_deeper(Parser *parser)
{
    if (parser->depth++ >= MAX_EXPRESSION_DEPTH)
        expr_fail(parser->context, lexer_peek(&parser->lexer), "is nested too deeply");
    return !parser->context->problem;
}

/* unary: ("-" | "+" | "~" | "!" | "*" | "&") unary | sizeof | "(" type-name ")" unary | postfix */
static Expr *parse_unary(Parser *parser)
{
    Expr *expr = go_deeper(parser) ? parse_prefixed(parser) : fail_at_next(parser, "less");
    parser->depth--;
    return expr;
}

/* binary: unary (operator unary)*, for the operators of at least this precedence */
static Expr *parse_binary(Parser *parser, int lowest)
{
    Expr *lhs = parse_unary(parser);
    for (;;) {
        Operator op = binary_operator(lexer_peek(&parser->lexer));
        if (operator_precedence(op) < lowest)
            return lhs;
        lexer_next(&parser->lexer);
        Expr *rhs = parse_binary(parser, operator_precedence(op) + 1);
        lhs = finish(parser, lhs->text.text,
                     (Expr){.kind = EXPR_BINARY, .op = op, .lhs = lhs, .rhs = rhs});
    }
}

/* conditional: binary ("?" conditional ":" conditional)? */
static Expr *parse_conditional(Parser *parser)
{
    Expr *condition = parse_binary(parser, 1);
    if (!lexer_accept(&parser->lexer, "?"))
        return condition;
    Expr choice = {.kind = EXPR_CONDITIONAL, .condition = condition};
    choice.lhs = go_deeper(parser) ? parse_conditional(parser) : condition;
    expect(parser, ":");
    choice.rhs = parser->context->problem ? condition : parse_conditional(parser);
    parser->depth--;
    return finish(parser, condition->text.text, choice);
}

Expr *expr_parse(ExprContext *context, const char *text)
{
    return expr_parse_part(context, (Token){TOKEN_WORD, text, strlen(text)});
}

Expr *expr_parse_part(ExprContext *context, Token text)
{
    Parser parser = {context, context->unit->arena, lexer_over(text.text, text.size), 0};
    Expr *expr = parse_conditional(&parser);
    if (lexer_peek(&parser.lexer).kind != TOKEN_END)
        fail_at_next(&parser, "an operator");
    return expr;
}
