/* Parses the smallest parts of an expression: numbers, characters, names and the names of types. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "contract/syntax/parser.h"

static void read_character(ExprContext *context, Expr *number)
{
    const char *text = token_unquoted(context->unit->arena, number->text);
    if (number->text.size < 3 || number->text.text[number->text.size - 1] != '\'' ||
        (*text && text[1]) || (unsigned char)*text >= 0x80)
        expr_fail(context, number->text, "has a character that is not one of ASCII");
    number->integer = (unsigned char)*text;
}

void read_literal(ExprContext *context, Expr *number)
{
    number->is_constant = true;
    number->type = &INT_TYPE;
    if (number->text.kind == TOKEN_STRING) {
        read_character(context, number);
        return;
    }
    Strings groups =
        split_at(context->unit->arena, token_string(context->unit->arena, number->text), '\'');
    const char *text = join_strings(context->unit->arena, &groups, "");
    bool is_hex = starts_with(text, "0x") || starts_with(text, "0X");
    bool is_binary =
        (starts_with(text, "0b") || starts_with(text, "0B")) && strspn(text + 2, "01") > 0;
    char *suffix = NULL;
    bool is_valid = false;
    errno = 0;
    if (strpbrk(text, is_hex ? "pP" : ".eE")) {
        number->real = strtod(text, &suffix);
        number->type = is_one_of(suffix, "f F") ? &FLOAT_TYPE : &DOUBLE_TYPE;
        is_valid = !*suffix || is_one_of(suffix, "f F l L");
    } else {
        number->integer = is_binary ? strtoull(text + 2, &suffix, 2) : strtoull(text, &suffix, 0);
        number->type =
            strpbrk(suffix, "uU") || number->integer > INT64_MAX ? &UNSIGNED_TYPE : &INT_TYPE;
        is_valid =
            errno == 0 && (!*suffix || is_one_of(suffix, "u U l L ul uL Ul UL lu lU Lu LU ll LL "
                                                         "ull uLL Ull ULL llu llU LLu LLU"));
    }
    if (!is_valid || (groups.count > 1 && !context->unit->is_cxx))
        expr_fail(context, number->text, "has '%s', which is no number",
                  token_string(context->unit->arena, number->text));
}

const char *accept_name(Parser *parser)
{
    Lexer rest = parser->lexer;
    Text name = {.arena = parser->arena};
    bool is_cxx = parser->context->unit->is_cxx;
    text_add(&name, is_cxx && lexer_accept(&rest, "::") ? "::" : "");
    for (;;) {
        Token word = lexer_next(&rest);
        if (word.kind != TOKEN_WORD)
            return NULL;
        text_append(&name, word.text, word.size);
        if (!is_cxx || !lexer_accept(&rest, "::"))
            break;
        text_add(&name, "::");
    }
    parser->lexer = rest;
    return name.data;
}

static bool accept_qualifiers(Parser *parser)
{
    bool is_const = false;
    for (bool more = true; more;) {
        more = lexer_accept(&parser->lexer, "const");
        is_const = is_const || more;
        more = more || lexer_accept(&parser->lexer, "volatile");
    }
    return is_const;
}

/* Such as `unsigned long`. The width is the least that C allows. */
static const Type *accept_keywords(Parser *parser)
{
    Strings words = {0};
    for (;;) {
        Parser trial = *parser;
        if (words.count > 0)
            accept_qualifiers(&trial);
        const char *word = token_string(parser->arena, lexer_next(&trial.lexer));
        if (!is_one_of(word, "void _Bool bool char short int long signed unsigned float double") ||
            (equal(word, "bool") && expr_find_global(parser->context, word, false).count > 0))
            break;
        parser->lexer = trial.lexer;
        PUSH(parser->arena, words, word);
    }
    if (words.count == 0)
        return NULL;
    Type *type = NEW(parser->arena, Type);
    const char *spelling = join_strings(parser->arena, &words, " ");
    *type = equal(spelling, "void")             ? VOID_TYPE
            : is_one_of(spelling, "bool _Bool") ? BOOL_TYPE
            : equal(spelling, "char")           ? CHAR_TYPE
            : equal(spelling, "float")          ? FLOAT_TYPE
            : has_string(&words, "double")      ? DOUBLE_TYPE
            : has_string(&words, "unsigned")    ? UNSIGNED_TYPE
                                                : INT_TYPE;
    type->spelling = type->canonical = spelling;
    if (type->category == TYPE_INTEGER)
        type->bits = has_string(&words, "char")    ? 8
                     : has_string(&words, "short") ? 16
                     : has_string(&words, "long")  ? 64
                                                   : 32;

    /* Without their signs and their `int`, the words must be one type. */
    Strings rest = {0};
    EACH (word, words) {
        if (type->category != TYPE_INTEGER || !is_one_of(*word, "signed unsigned int"))
            PUSH(parser->arena, rest, *word);
    }
    const char *core = join_strings(parser->arena, &rest, "_");
    bool is_valid =
        (!*core || is_one_of(core, "char short long long_long long_double") || words.count == 1) &&
        words.count - rest.count <=
            (size_t)has_string(&words, "int") +
                (has_string(&words, "signed") || has_string(&words, "unsigned")) &&
        !(equal(core, "char") && has_string(&words, "int"));
    return is_valid ? type : NULL;
}

static const Type *accept_declared_type(Parser *parser)
{
    const char *keyword = token_string(parser->arena, lexer_peek(&parser->lexer));
    bool is_tag = is_one_of(keyword, "struct union enum");
    if (is_tag)
        lexer_next(&parser->lexer);
    if (!is_tag && expr_param_index(parser->context, lexer_peek(&parser->lexer)) != SIZE_MAX)
        return NULL;
    const char *name = accept_name(parser);
    Overloads found = name ? expr_find_global(parser->context, name, is_tag) : (Overloads){0};
    if (found.count == 0 || LAST(found)->kind == GLOBAL_VALUE)
        return NULL;
    const Type *type = node_details(parser->context->unit, LAST(found)->node)->type;
    TypeCategory named = equal(keyword, "struct")  ? TYPE_STRUCT
                         : equal(keyword, "union") ? TYPE_UNION
                                                   : TYPE_ENUM;
    return !is_tag || type->category == named ? type : NULL;
}

/* type-name: qualifier* (keyword+ | ("struct" | "union" | "enum")? name) qualifier* ("*"
 * qualifier*)* */
const Type *accept_type_name(Parser *parser)
{
    Lexer start = parser->lexer;
    bool is_const = accept_qualifiers(parser);
    Lexer after_qualifiers = parser->lexer;
    const Type *type = accept_keywords(parser);
    if (!type && parser->lexer.next == after_qualifiers.next)
        type = accept_declared_type(parser);
    if (!type) {
        parser->lexer = start;
        return NULL;
    }
    if (accept_qualifiers(parser) || is_const) {
        Type *qualified = NEW(parser->arena, Type);
        *qualified = *type;
        qualified->is_const = true;
        type = qualified;
    }
    for (unsigned i = 0; i < MAX_EXPRESSION_DEPTH && lexer_accept(&parser->lexer, "*"); i++) {
        type = type_pointer_to(parser->arena, type);
        accept_qualifiers(parser);
    }
    return type;
}
