#include "stubs/sites.h"

#include <ctype.h>
#include <string.h>

#include "contract/syntax/annotation.h"
#include "stubs/stub_edit.h"
#include "support/file.h"

typedef struct {
    bool takes_arguments, is_active, has_body, has_stub;
} Wrapper;

typedef struct {
    Unit *unit;
    Map wrappers;
    Sites *sites;
} Scan;

static bool is_active(Arena *arena, Source *source, Token token)
{
    return !source_inactive_at(arena, source, span_of_token(source, token).begin);
}

static bool is_macro_like(Token token)
{
    for (size_t i = 0; i < token.size; i++) {
        if (islower((unsigned char)token.text[i]))
            return token.size > 2 && token.text[0] == '_' && token.text[1] == '_';
    }
    return token.kind == TOKEN_WORD;
}

static bool mentions_wrapper(const Scan *scan, const Source *source)
{
    /* Of a file in a precompiled header, it is not known what #if skipped. */
    if (source->is_system || source->inclusions == 0)
        return false;
    EACH (name, scan->sites->macros) {
        if (source_contains(source, *name))
            return true;
    }
    return false;
}

static void learn_wrapper(Scan *scan, Source *source, Token directive)
{
    Arena *arena = scan->unit->arena;
    Lexer lexer = lexer_in_directive(directive);
    if (!lexer_accept(&lexer, "define"))
        return;
    Token name = lexer_next(&lexer);
    Wrapper wrapper = {.takes_arguments = lexer.next < lexer.end && *lexer.next == '('};
    bool wraps = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        const Wrapper *inner = map_get_bytes(&scan->wrappers, token.text, token.size);
        wraps = wraps || inner;
        wrapper.is_active = wrapper.is_active || (inner && inner->is_active);
        wrapper.has_body = wrapper.has_body || token_is(token, "{") || (inner && inner->has_body);
        wrapper.has_stub =
            wrapper.has_stub || token_is(token, STUB_MACRO) || (inner && inner->has_stub);
    }
    Wrapper *known = map_get_bytes(&scan->wrappers, name.text, name.size);
    if (!wraps || (known && known->is_active))
        return;
    wrapper.is_active = wrapper.is_active && is_active(arena, source, directive);
    if (!known) {
        known = NEW(arena, Wrapper);
        map_put_bytes(arena, &scan->wrappers, name.text, name.size, known);
        PUSH(arena, scan->sites->macros, token_string(arena, name));
    }
    *known = wrapper;
}

/* Where the word last stands in the text, or NULL. */
static const char *last_place_of(const Source *source, const char *word)
{
    const char *last = NULL, *end = source->text + source->size;
    for (const char *at = source->text; (at = memmem(at, (size_t)(end - at), word, strlen(word)));
         at++)
        last = at;
    return last;
}

static void learn_wrappers(Scan *scan)
{
    enum { DEEPEST = 4 };
    for (size_t known = 0, round = 0; known < scan->sites->macros.count && round < DEEPEST;
         round++) {
        known = scan->sites->macros.count;
        EACH (source, scan->unit->sources) {
            const char *last =
                mentions_wrapper(scan, *source) ? last_place_of(*source, "define") : NULL;
            if (!last)
                continue;
            Lexer lexer = lexer_for(*source);
            for (Token token = lexer_next(&lexer); token.text < last; token = lexer_next(&lexer)) {
                if (token.kind == TOKEN_DIRECTIVE)
                    learn_wrapper(scan, *source, token);
            }
        }
    }
}

/* `lexer` is after the parameters. */
static Declarator declarator_at(Span name, Lexer lexer)
{
    Declarator declarator = {.name = name};
    Token token = lexer_next(&lexer);
    while (token.kind == TOKEN_DIRECTIVE || is_macro_like(token) || token_is(token, "noexcept")) {
        if (lexer_accept(&lexer, "("))
            lexer_skip_group(&lexer);
        token = lexer_next(&lexer);
    }
    declarator.has_body = token_is(token, "{");
    if (declarator.has_body) {
        skip_body_opening(NULL, &lexer);
        declarator.has_stub = lexer_accept(&lexer, STUB_MACRO);
    }
    return declarator;
}

Declarator next_declarator(Source *source, Lexer lexer)
{
    enum { FURTHEST = 64 };
    for (int i = 0; i < FURTHEST; i++) {
        Token token = lexer_next(&lexer);
        if (token.kind == TOKEN_END || (token.kind == TOKEN_PUNCTUATOR && !token_is(token, "*")))
            break;
        if (token.kind != TOKEN_WORD || !lexer_accept(&lexer, "("))
            continue;
        if (token_is(lexer_peek(&lexer), "*") || !lexer_skip_group(&lexer))
            break;
        Declarator declarator = declarator_at(span_of_token(source, token), lexer);
        if (!is_macro_like(token) || declarator.has_body)
            return declarator;
    }
    return (Declarator){0};
}

static void find_sites(Scan *scan, Source *source)
{
    Arena *arena = scan->unit->arena;
    Lexer lexer = lexer_for(source);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind != TOKEN_WORD)
            continue;
        const Wrapper *wrapper = map_get_bytes(&scan->wrappers, token.text, token.size);

        /* What a macro does with its arguments cannot be told from the text. */
        Lexer rest = lexer;
        bool has_arguments =
            (wrapper ? wrapper->takes_arguments : is_macro_like(token)) && lexer_accept(&rest, "(");
        if (has_arguments) {
            lexer_skip_group(&rest);
            lexer = rest;
        }
        if (!wrapper || has_arguments != wrapper->takes_arguments)
            continue;

        Site site = {.span = span_of_token(source, token),
                     .is_active = is_active(arena, source, token),
                     .wraps_body = wrapper->has_body && !wrapper->has_stub};
        if (!wrapper->has_body)
            site.declarator = next_declarator(source, lexer);
        if (wrapper->is_active || !site.is_active)
            PUSH(arena, scan->sites->all, site);
    }
}

const Sites *sites_of(Unit *unit)
{
    static Wrapper annotation = {.takes_arguments = true, .is_active = true};
    if (!unit->sites) {
        Scan scan = {.unit = unit, .sites = NEW(unit->arena, Sites)};
        map_put(unit->arena, &scan.wrappers, ANNOTATION_MACRO, &annotation);
        PUSH(unit->arena, scan.sites->macros, ANNOTATION_MACRO);
        learn_wrappers(&scan);
        EACH (source, unit->sources) {
            if (mentions_wrapper(&scan, *source))
                find_sites(&scan, *source);
        }
        unit->sites = scan.sites;
    }
    return unit->sites;
}

Declarators inactive_definitions(Arena *arena, Source *source, const Map *names)
{
    Declarators found = {0};
    source_inactive_at(arena, source, 0);
    EACH (extent, source->skipped) {
        Lexer lexer = lexer_from((Span){source, extent->begin, extent->end});
        for (Token token = lexer_next(&lexer);
             token.kind != TOKEN_END && token.text < source->text + extent->end;
             token = lexer_next(&lexer)) {
            Lexer rest = lexer;
            if (token.kind != TOKEN_WORD || !map_get_bytes(names, token.text, token.size) ||
                !lexer_accept(&rest, "(") || !lexer_skip_group(&rest))
                continue;
            Declarator declarator = declarator_at(span_of_token(source, token), rest);
            if (declarator.has_body)
                PUSH(arena, found, declarator);
        }
    }
    return found;
}

Declarators inactive_bodies(Arena *arena, Span name)
{
    Declarators found = {0};
    if (!name.source)
        return found;
    Lexer lexer = lexer_from(name);
    lexer_next(&lexer);
    for (bool more = lexer_accept(&lexer, "(") && lexer_skip_group(&lexer); more;) {
        if (lexer_peek(&lexer).kind != TOKEN_DIRECTIVE)
            break;
        while (lexer_peek(&lexer).kind == TOKEN_DIRECTIVE)
            lexer_next(&lexer);
        Token brace = lexer_peek(&lexer);
        if (token_is(brace, "{") && !is_active(arena, name.source, brace))
            PUSH(arena, found, declarator_at(span_of_token(name.source, brace), lexer));
        more = lexer_accept(&lexer, "{") && lexer_skip_group(&lexer);
    }
    return found;
}

static void find_commented_out(Arena *arena, Source *source, Extent skipped)
{
    /* dead_depth: that of the outermost `#if 0` that is open, else 0. */
    int depth = 1, dead_depth = 0;
    Lexer lexer = lexer_over(source->text + skipped.begin, skipped.end - skipped.begin);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind != TOKEN_DIRECTIVE)
            continue;
        Lexer words = lexer_in_directive(token);
        const char *name = token_string(arena, lexer_next(&words));
        size_t offset = span_of_token(source, token).begin;
        if (dead_depth && depth == dead_depth && is_one_of(name, "else elif endif")) {
            LAST(source->commented_out).end = offset;
            dead_depth = 0;
        }
        depth += is_one_of(name, "if ifdef ifndef") - equal(name, "endif");
        if (!dead_depth && is_one_of(name, "if elif") && lexer_accept(&words, "0") &&
            lexer_peek(&words).kind == TOKEN_END) {
            PUSH(arena, source->commented_out, (Extent){offset, skipped.end});
            dead_depth = depth;
        }
    }
}

bool is_commented_out(Arena *arena, Source *source, size_t offset)
{
    if (!source_inactive_at(arena, source, offset))
        return false;
    for (size_t i = 0; !source->has_commented_out && i < source->skipped.count; i++)
        find_commented_out(arena, source, source->skipped.items[i]);
    source->has_commented_out = true;
    return extent_around(&source->commented_out, offset) != NULL;
}

Source *source_of_text(Arena *arena, const char *path)
{
    Contents contents = file_read(arena, path, MAX_SOURCE_SIZE);
    Source *source = NEW(arena, Source);
    *source = (Source){.path = path, .text = contents.data, .size = contents.size};
    PUSH(arena, source->skipped, (Extent){0, source->size});
    return source;
}
