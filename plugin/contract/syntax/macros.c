#include "contract/syntax/macros.h"

#include <string.h>

/* Where an expansion ends is found by trial. */
enum { MOST_TRIALS = 20000, MOST_MACROS = 256 };

typedef struct {
    Arena *arena;
    MacroUses *uses;
    size_t trials;
} Matcher;

static bool match(Matcher *matcher, Lexer written, Lexer expanded);

static Token text_between(const char *start, const char *end)
{
    return (Token){TOKEN_WORD, start, (size_t)(end - start)};
}

/* The macro is from `start` up to `rest`. Tries each expansion that has whole brackets. */
static bool match_macro(Matcher *matcher, const char *start, Lexer rest, Lexer expanded)
{
    const char *first = lexer_peek(&expanded).text;
    while (matcher->trials++ < MOST_TRIALS && matcher->uses->count < MOST_MACROS) {
        Token token = lexer_next(&expanded);
        if (token.kind == TOKEN_END || (token.size == 1 && strchr(")]}", *token.text)))
            return false;
        if (token.size == 1 && strchr("([{", *token.text))
            lexer_skip_group(&expanded);
        PUSH(matcher->arena, *matcher->uses,
             (MacroUse){text_between(start, rest.next), text_between(first, expanded.next)});
        if (match(matcher, rest, expanded))
            return true;
        matcher->uses->count--;
    }
    return false;
}

static bool match(Matcher *matcher, Lexer written, Lexer expanded)
{
    for (;;) {
        Lexer before = expanded;
        Token one = lexer_next(&written), other = lexer_next(&expanded);
        if (one.size == other.size && memcmp(one.text, other.text, one.size) == 0) {
            if (one.kind == TOKEN_END)
                return true;
            continue;
        }
        if (one.kind != TOKEN_WORD)
            return false;
        if (lexer_accept(&written, "("))
            lexer_skip_group(&written);
        return match_macro(matcher, one.text, written, before);
    }
}

/* Returns false if the two cannot be matched. */
static bool find_macros(Arena *arena, const char *written, const char *expanded, MacroUses *uses)
{
    *uses = (MacroUses){0};
    return match(&(Matcher){arena, uses, 0}, lexer_of(written), lexer_of(expanded));
}

Expr *parse_argument(ExprContext *context, const Argument *argument, bool keeps_macros)
{
    context->problem = NULL;
    context->macros.count = 0;
    keeps_macros = keeps_macros && find_macros(context->unit->arena, argument->written,
                                               argument->expanded, &context->macros);
    Expr *value = expr_parse(context, keeps_macros ? argument->written : argument->expanded);
    bool is_collection = value->kind == EXPR_MACRO && (value->expansion->kind == EXPR_LIST ||
                                                       value->expansion->kind == EXPR_SET);
    return is_collection ? value->expansion : value;
}
