#include "stubs/include_place.h"

#include "support/file.h"

typedef struct {
    const char *name, *word; /* as in `#name word` */
    size_t end;              /* of its line; 0 if more follows there */
} Directive;

typedef VEC(Directive) Directives;

/* Those before the file's first other token, or before one that would change our structs. */
static Directives opening_directives(Arena *arena, const Source *source)
{
    size_t start = bom_size(source->text, source->size);
    Lexer lexer = lexer_over(source->text + start, source->size - start);
    Directives directives = {0};
    for (Token token = lexer_next(&lexer); token.kind == TOKEN_DIRECTIVE;
         token = lexer_next(&lexer)) {
        Lexer words = lexer_in_directive(token), rest = lexer;
        Directive directive = {.name = token_string(arena, lexer_next(&words))};
        directive.word = token_string(arena, lexer_next(&words));
        if (equal(directive.name, "pragma") && equal(directive.word, "pack"))
            break;
        directive.end = lexer_finish_line(&rest) ? (size_t)(rest.next - source->text) : 0;
        PUSH(arena, directives, directive);
    }
    return directives;
}

static bool defines_feature_macro(const Directive *directive)
{
    const char *word = directive->word;
    return equal(directive->name, "define") && *word == '_' &&
           (ends_with(word, "_SOURCE") || ends_with(word, "_BITS") || starts_with(word, "__STDC_"));
}

static int change_of_depth(const Directive *directive)
{
    return is_one_of(directive->name, "if ifdef ifndef") - equal(directive->name, "endif");
}

/* A guard is still open where the code starts. Any `#if` that has a feature macro counts as one. */
static bool has_guard(const Directives *directives)
{
    int depth = 0;
    bool has_feature_macro = false;
    EACH (directive, *directives) {
        has_feature_macro |= defines_feature_macro(directive);
        depth += change_of_depth(directive);
        if (depth == 0 || (depth == 1 && is_one_of(directive->name, "else elif")))
            return false;
    }
    return directives->count > 1 && is_one_of(directives->items[1].name, "define include pragma") &&
           (has_feature_macro || equal(directives->items[0].name, "ifndef") ||
            equal(directives->items[0].word, "!"));
}

/* A comment just above the first token describes it, unless a blank line parts them. */
static size_t place_after_comment(Arena *arena, Source *source)
{
    size_t start = bom_size(source->text, source->size);
    Lexer lexer = lexer_over(source->text + start, source->size - start);
    unsigned line = source_line(arena, source, span_of_token(source, lexer_peek(&lexer)).begin);
    Extent above = source_line_extent(arena, source, line - 1);
    return source_line_extent(arena, source, above.begin == above.end ? line : 1).begin;
}

size_t place_for_include(Arena *arena, Source *source)
{
    Directives directives = opening_directives(arena, source);
    size_t first = has_guard(&directives), place = 0;
    int depth = 0;
    bool must_follow = false;
    for (size_t i = first; i < directives.count; i++) {
        const Directive *directive = &directives.items[i];
        depth += change_of_depth(directive);
        must_follow = must_follow || equal(directive->name, "include") ||
                      defines_feature_macro(directive) ||
                      (i == first && (first > 0 || equal(directive->name, "pragma")));
        if (must_follow && depth == 0 && directive->end) {
            place = directive->end;
            must_follow = false;
        }
    }
    return place ? place : place_after_comment(arena, source);
}

bool has_late_feature_macro(Arena *arena, const Source *source)
{
    Directives directives = opening_directives(arena, source);
    bool has_included = false;
    EACH (directive, directives) {
        if (has_included && defines_feature_macro(directive))
            return true;
        has_included = has_included || equal(directive->name, "include");
    }
    return false;
}
