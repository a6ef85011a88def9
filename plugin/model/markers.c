#include "model/markers.h"

#include <string.h>

#define WORD "__annotate__"

/* Line markers may stand between any two tokens. */
static Token next_code(Lexer *lexer)
{
    Token token = lexer_next(lexer);
    while (token.kind == TOKEN_DIRECTIVE)
        token = lexer_next(lexer);
    return token;
}

Markers markers_in(Arena *arena, const char *text, size_t size)
{
    Markers markers = {0};
    const char *end = text + size;
    for (const char *at = text; (at = memmem(at, (size_t)(end - at), WORD, strlen(WORD))); at++) {
        Lexer lexer = lexer_over(at, (size_t)(end - at));
        if (!token_is(lexer_next(&lexer), WORD) || !token_is(next_code(&lexer), "(") ||
            !token_is(next_code(&lexer), "\"cop:\""))
            continue;
        Token what = next_code(&lexer);
        Lexer rest = lexer;
        const char *stub =
            token_is(what, "\"stub:\"") ? token_unquoted(arena, next_code(&rest)) : NULL;
        lexer_skip_group(&lexer);
        PUSH(arena, markers,
             (Marker){{(size_t)(at - text), (size_t)(lexer.next - text)},
                      token_is(what, "\"op:\""),
                      stub});
        at = lexer.next - 1;
    }
    return markers;
}
