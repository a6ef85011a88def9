#include "core/length.h"

#include <stdlib.h>
#include <string.h>

#include "core/types.h"

enum { DEEPEST = 64 };

typedef struct {
    Unit *unit;
    const Signature *annotated, *renamed;
    Lexer lexer;
    unsigned depth;
    Length length;
} Parser;

static const Type INTEGER = {.category = TYPE_INTEGER,
                             .spelling = "int",
                             .canonical = "int",
                             .is_signed = true,
                             .bits = 64};
static const Type REAL = {.category = TYPE_REAL, .spelling = "double", .canonical = "double"};

static Node *parse_expression(Parser *parser);
static Node *parse_unary(Parser *parser);

static Node *new_node(Parser *parser, NodeKind kind, const Type *type, Node *first, Node *second)
{
    Arena *arena = parser->unit->arena;
    Node *node = NEW(arena, Node);
    *node = (Node){.kind = kind, .has_details = true, .type = type};
    if (first)
        PUSH(arena, node->children, first);
    if (second)
        PUSH(arena, node->children, second);
    return node;
}

/* Records the first problem, and ends the input. */
PRINTF(2, 3) static Node *fail(Parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!parser->length.problem)
        parser->length.problem = vformat_string(parser->unit->arena, format, arguments);
    va_end(arguments);
    parser->lexer.next = parser->lexer.end;
    return new_node(parser, NODE_OTHER, &INTEGER, NULL, NULL);
}

static void expect(Parser *parser, const char *text)
{
    if (!lexer_accept(&parser->lexer, text))
        fail(parser, "lacks a '%s'", text);
}

/* From 1, or 0 if the token names no parameter. */
static size_t param_number(const Parser *parser, Token token)
{
    for (size_t i = 0; i < parser->annotated->params.count; i++) {
        if (token.kind == TOKEN_WORD && token_is(token, parser->annotated->params.items[i].name))
            return i + 1;
    }
    return 0;
}

static const char *with_new_names(const Parser *parser, Lexer lexer)
{
    Text text = {.arena = parser->unit->arena};
    const char *copied = lexer_peek(&lexer).text;
    bool is_field = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        size_t number = is_field ? 0 : param_number(parser, token);
        text_append(&text, copied, (size_t)(token.text - copied));
        if (number > 0 && number <= parser->renamed->params.count)
            text_add(&text, parser->renamed->params.items[number - 1].name);
        else
            text_append(&text, token.text, token.size);
        copied = lexer.next;
        is_field = token_is(token, "->") || token_is(token, ".");
    }
    return text_string(&text);
}

/* Notes that the pointer written from `begin` to `end` is followed, and returns its target. */
static const Type *follow(Parser *parser, const Node *pointer, const char *begin, const char *end)
{
    const char *text = with_new_names(parser, lexer_over(begin, (size_t)(end - begin)));
    if (pointer->type->category != TYPE_POINTER)
        return fail(parser, "uses '%s' as a pointer, but it is '%s'", text, pointer->type->spelling)
            ->type;

    bool is_known = pointer->type->is_array && !pointer->param;
    EACH (known, parser->length.pointers)
        is_known = is_known || equal(*known, text);
    if (!is_known)
        PUSH(parser->unit->arena, parser->length.pointers, text);
    return pointer->type->target;
}

static Node *parse_call(Parser *parser, const Type *result)
{
    if (!lexer_accept(&parser->lexer, ")")) {
        do
            parse_expression(parser);
        while (lexer_accept(&parser->lexer, ","));
        expect(parser, ")");
    }
    return new_node(parser, NODE_OTHER, result, NULL, NULL);
}

static Node *parse_name(Parser *parser, Token token)
{
    Unit *unit = parser->unit;
    size_t number = param_number(parser, token);
    if (number > 0) {
        const Type *type = parser->annotated->params.items[number - 1].type;
        Node *node = new_node(parser, NODE_NAME, type, NULL, NULL);
        node->param = number;
        PUSH(unit->arena, parser->length.params, number - 1);
        return node;
    }
    const char *name = token_string(unit->arena, token);
    if (equal(name, "sizeof") && lexer_accept(&parser->lexer, "(")) {
        lexer_skip_group(&parser->lexer);
        return new_node(parser, NODE_OTHER, &INTEGER, NULL, NULL);
    }
    Node *global = unit->reader->global(unit, name);
    if (global && global->type->category == TYPE_FUNCTION && lexer_accept(&parser->lexer, "("))
        return parse_call(parser, global->type->target);
    return global ? global : fail(parser, "uses '%s', which is no parameter or constant", name);
}

static Node *parse_number(Parser *parser, Token token)
{
    char *suffix = NULL;
    Node *node = new_node(parser, NODE_OTHER, &INTEGER, NULL, NULL);
    node->integer = strtoull(token_string(parser->unit->arena, token), &suffix, 0);
    node->is_constant = strspn(suffix, "uUlL") == strlen(suffix) && node->integer <= INT64_MAX;
    if (strpbrk(suffix, ".eEpP"))
        node->type = &REAL;
    return node;
}

/* After a parenthesis: skips the name of an integer type and its closing parenthesis. */
static bool accept_cast(Parser *parser)
{
    Lexer rest = parser->lexer;
    Token first = lexer_peek(&rest);
    const char *name = token_string(parser->unit->arena, first);
    if (param_number(parser, first) ||
        !(ends_with(name, "_t") || is_one_of(name, "int long short signed unsigned")))
        return false;
    while (lexer_peek(&rest).kind == TOKEN_WORD)
        lexer_next(&rest);
    if (!lexer_accept(&rest, ")"))
        return false;
    parser->lexer = rest;
    return true;
}

static Node *parse_primary(Parser *parser)
{
    Token token = lexer_next(&parser->lexer);
    if (token.kind == TOKEN_WORD)
        return parse_name(parser, token);
    if (token.kind == TOKEN_NUMBER)
        return parse_number(parser, token);
    if (!token_is(token, "("))
        return fail(parser, "is not an integer expression");
    if (accept_cast(parser))
        return new_node(parser, NODE_OTHER, &INTEGER, parse_unary(parser), NULL);
    Node *inner = parse_expression(parser);
    expect(parser, ")");
    return inner;
}

static Node *parse_field(Parser *parser, Node *owner, const Type *record)
{
    const char *name = token_string(parser->unit->arena, lexer_next(&parser->lexer));
    const Type *type = *name ? type_of_field(parser->unit, record, name) : NULL;
    if (!type)
        return fail(parser, "uses '%s', which is no field of '%s'", name, record->spelling);
    Node *node = new_node(parser, NODE_MEMBER, type, owner, NULL);
    node->name = name;
    return node;
}

static Node *parse_postfix(Parser *parser)
{
    const char *begin = parser->lexer.next;
    Node *node = parse_primary(parser);
    for (unsigned steps = 0; steps < DEEPEST; steps++) {
        const char *end = parser->lexer.next;
        if (lexer_accept(&parser->lexer, ".")) {
            node = parse_field(parser, node, node->type);
        } else if (lexer_accept(&parser->lexer, "->")) {
            node = parse_field(parser, node, follow(parser, node, begin, end));
        } else if (lexer_accept(&parser->lexer, "[")) {
            const Type *element = follow(parser, node, begin, end);
            node = new_node(parser, NODE_INDEX, element, node, parse_expression(parser));
            expect(parser, "]");
        } else {
            break;
        }
    }
    return node;
}

static Node *parse_unary(Parser *parser)
{
    if (parser->depth >= DEEPEST)
        return fail(parser, "is nested too deeply");
    parser->depth++;

    Node *node = NULL;
    const char *sign = token_string(parser->unit->arena, lexer_peek(&parser->lexer));
    if (is_one_of(sign, "* - + ~ !")) {
        lexer_next(&parser->lexer);
        const char *begin = parser->lexer.next;
        Node *operand = parse_unary(parser);
        const Type *type = equal(sign, "*")   ? follow(parser, operand, begin, parser->lexer.next)
                           : equal(sign, "!") ? &INTEGER
                                              : operand->type;
        node = new_node(parser, NODE_UNARY, type, operand, NULL);
        node->name = sign;
    } else {
        node = parse_postfix(parser);
    }
    parser->depth--;
    return node;
}

/* Only the type of arithmetic matters here, and precedence does not change that. */
static Node *parse_expression(Parser *parser)
{
    size_t pointers = parser->length.pointers.count;
    bool is_conditional = false;
    Node *node = parse_unary(parser);
    for (;;) {
        const char *sign = token_string(parser->unit->arena, lexer_peek(&parser->lexer));
        bool is_test = is_one_of(sign, "? && || == != < > <= >=");
        if (!is_test && !is_one_of(sign, "+ - * / % << >> & | ^ :"))
            break;
        lexer_next(&parser->lexer);
        is_conditional = is_conditional || is_one_of(sign, "? && ||");
        const Type *left = is_test ? &INTEGER : node->type, *right = parse_unary(parser)->type;
        bool is_difference = equal(sign, "-") && left->category == TYPE_POINTER &&
                             right->category == TYPE_POINTER;
        const Type *type = type_is_integer(left) ? right : left;
        if (is_difference || type->category == TYPE_BOOL || (is_test && !equal(sign, "?")))
            type = &INTEGER;
        node = new_node(parser, NODE_OTHER, type, NULL, NULL);
    }
    /* `n ? *n : 0` looks after its own pointers. */
    if (is_conditional)
        parser->length.pointers.count = pointers;
    return node;
}

Length length_parse(Unit *unit, const Entry *entry, const Signature *annotated,
                    const Signature *renamed)
{
    Parser parser = {unit, annotated, renamed, lexer_of(entry->expanded_length), 0, {0}};
    Node *value = parse_expression(&parser);
    if (lexer_peek(&parser.lexer).kind != TOKEN_END)
        fail(&parser, "is not an integer expression");
    else if (!type_is_integer(value->type))
        fail(&parser, "is '%s', expected an integer", value->type->spelling);
    parser.length.value = value;

    /* A macro stays in the stub, since its value may depend on the flags. One that hides a
     * parameter with a new name cannot. */
    const char *expanded = with_new_names(&parser, lexer_of(entry->expanded_length));
    bool keeps_macros = same_tokens(expanded, entry->expanded_length);
    parser.length.text = keeps_macros ? entry->length : expanded;
    return parser.length;
}
