#include "contract/length.h"

#include <stdlib.h>
#include <string.h>

#include "contract/types.h"

enum { DEEPEST = 64 };

typedef struct {
    Unit *unit;
    const Signature *annotated, *renamed;
    Lexer lexer;
    unsigned depth;
    Strings tested; /* pointers that it looks after by itself, as in `n ? *n : 0` */
    Length length;
} Parser;

static const Type INTEGER = {
    .category = TYPE_INTEGER, .spelling = "int", .canonical = "int", .is_signed = true, .bits = 64};
static const Type VOID = {.category = TYPE_VOID, .spelling = "void", .canonical = "void"};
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
    if (!is_known && !has_string(&parser->length.pointers, text) &&
        !has_string(&parser->tested, text))
        PUSH(parser->unit->arena, parser->length.pointers, text);
    return pointer->type->target;
}

static void note_tested(Parser *parser, const char *begin)
{
    PUSH(parser->unit->arena, parser->tested,
         with_new_names(parser, lexer_over(begin, (size_t)(parser->lexer.next - begin))));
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
    if (equal(name, "sizeof")) {
        size_t pointers = parser->length.pointers.count;
        parse_unary(parser);
        parser->length.pointers.count = pointers;
        return new_node(parser, NODE_OTHER, &INTEGER, NULL, NULL);
    }
    EACH (param, parser->renamed->params) {
        if (equal(param->name, name))
            return fail(parser, "uses '%s', which a parameter of the definition hides", name);
    }
    Node *global = unit->reader->global(unit, name);
    if (global && global->type->category == TYPE_FUNCTION && lexer_accept(&parser->lexer, "("))
        return parse_call(parser, global->type->target);
    return global && global->kind == NODE_NAME
               ? global
               : fail(parser, "uses '%s', which is no parameter or constant", name);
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

/* After a parenthesis: takes the name of a type and its closing parenthesis, or returns NULL. */
static const Type *accept_cast(Parser *parser)
{
    Unit *unit = parser->unit;
    Lexer rest = parser->lexer;
    const Type *type = NULL;
    while (lexer_peek(&rest).kind == TOKEN_WORD && !param_number(parser, lexer_peek(&rest))) {
        const char *word = token_string(unit->arena, lexer_next(&rest));
        if (equal(word, "struct"))
            word = format_string(unit->arena, "struct %s",
                                 token_string(unit->arena, lexer_next(&rest)));
        const Node *named = unit->reader->global(unit, word);
        if (is_one_of(word, "char int long short signed unsigned"))
            type = &INTEGER;
        else if (named && named->kind != NODE_NAME)
            type = named->type;
        else if (equal(word, "void"))
            type = &VOID;
        else if (!is_one_of(word, "const volatile"))
            return NULL;
    }
    while (type && lexer_accept(&rest, "*")) {
        Type *pointer = NEW(unit->arena, Type);
        const char *spelling = format_string(unit->arena, "%s *", type->spelling);
        *pointer = (Type){
            .category = TYPE_POINTER, .spelling = spelling, .canonical = spelling, .target = type};
        type = pointer;
    }
    if (!type || !lexer_accept(&rest, ")"))
        return NULL;
    parser->lexer = rest;
    return type;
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
    const Type *cast = accept_cast(parser);
    if (cast)
        return new_node(parser, NODE_OTHER, cast, parse_unary(parser), NULL);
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
        if (equal(sign, "!"))
            note_tested(parser, begin);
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

/* Notes what the operator after an operand says of it, if it is a pointer. */
static Node *parse_operand(Parser *parser)
{
    const char *begin = parser->lexer.next;
    Node *node = parse_unary(parser);
    const char *end = parser->lexer.next,
               *sign = token_string(parser->unit->arena, lexer_peek(&parser->lexer));
    if (node->type->category == TYPE_POINTER && equal(sign, "+"))
        follow(parser, node, begin, end);
    if (node->type->category == TYPE_POINTER && is_one_of(sign, "? && == !="))
        note_tested(parser, begin);
    return node;
}

/* Only the type of arithmetic matters here, and precedence does not change that. */
static Node *parse_expression(Parser *parser)
{
    Node *node = parse_operand(parser);
    for (;;) {
        const char *sign = token_string(parser->unit->arena, lexer_peek(&parser->lexer));
        bool is_test = is_one_of(sign, "? && || == != < > <= >=");
        if (!is_test && !is_one_of(sign, "+ - * / % << >> & | ^ :"))
            return node;
        lexer_next(&parser->lexer);
        const Type *left = is_test ? &INTEGER : node->type, *right = parse_operand(parser)->type;
        bool is_difference =
            equal(sign, "-") && left->category == TYPE_POINTER && right->category == TYPE_POINTER;
        const Type *type = type_is_integer(left) ? right : left;
        if (is_difference || type->category == TYPE_BOOL || (is_test && !equal(sign, "?")))
            type = &INTEGER;
        node = new_node(parser, NODE_OTHER, type, NULL, NULL);
    }
}

Length length_parse(Unit *unit, const Entry *entry, const Signature *annotated,
                    const Signature *renamed)
{
    Parser parser = {unit, annotated, renamed, lexer_of(entry->expanded_length), 0, {0}, {0}};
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
