#include "findings/suppress.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "support/map.h"

typedef struct {
    size_t offset;
    const char *rules; /* globs with commas between */
} Comment;

typedef VEC(Comment) Comments;

typedef struct {
    Extent extent;
    const char *rules;
} Block;

struct Suppressions {
    Map by_line; /* of Strings */
    VEC(Block) blocks;
};

static const char *rules_after(Arena *arena, const char *at, const char *end)
{
    if (at == end || *at != '(')
        return "*";
    Text rules = {.arena = arena};
    for (at++; at < end && *at != '\n'; at++) {
        if (*at == ')')
            return text_string(&rules);
        if (!isspace((unsigned char)*at))
            text_append(&rules, at, 1);
    }
    return "*";
}

static void add_line(Arena *arena, struct Suppressions *all, unsigned line, const char *rules)
{
    Strings *list = map_get_bytes(&all->by_line, &line, sizeof line);
    if (!list) {
        list = NEW(arena, Strings);
        map_put_bytes(arena, &all->by_line, &line, sizeof line, list);
    }
    PUSH(arena, *list, rules);
}

static void add_comment(Arena *arena, Source *source, Token suffix, Comment comment, Comments *open)
{
    struct Suppressions *all = source->suppressions;
    if (suffix.size == 0 || token_is(suffix, "NEXTLINE")) {
        unsigned line = source_line(arena, source, comment.offset);
        add_line(arena, all, suffix.size ? line + 1 : line, comment.rules);
    } else if (token_is(suffix, "BEGIN")) {
        PUSH(arena, *open, comment);
    } else if (token_is(suffix, "END") && open->count && equal(LAST(*open).rules, comment.rules)) {
        PUSH(arena, all->blocks, (Block){{LAST(*open).offset, comment.offset}, comment.rules});
        open->count--;
    }
}

static void find_comments(Arena *arena, Source *source)
{
    source->suppressions = NEW(arena, struct Suppressions);
    Comments open = {0};
    const char *at = source->text, *end = at + source->size;
    while ((at = memmem(at, (size_t)(end - at), SUPPRESS_WORD, strlen(SUPPRESS_WORD)))) {
        size_t offset = (size_t)(at - source->text);
        Token suffix = {TOKEN_WORD, at + strlen(SUPPRESS_WORD), 0};
        for (at = suffix.text; at < end && isalpha((unsigned char)*at); at++)
            suffix.size++;
        add_comment(arena, source, suffix, (Comment){offset, rules_after(arena, at, end)}, &open);
    }
}

/* In clang-tidy's globs, only a star is special. One that starts with a minus has no effect here.
 */
static bool covers(Arena *arena, const char *rules, const char *rule)
{
    Strings globs = split_at(arena, rules, ',');
    EACH (glob, globs) {
        if (!strpbrk(*glob, "?[\\") && fnmatch(*glob, rule, 0) == 0)
            return true;
    }
    return false;
}

bool is_suppressed(Arena *arena, Source *source, size_t offset, const char *rule)
{
    if (!source->suppressions)
        find_comments(arena, source);
    unsigned line = source_line(arena, source, offset);
    const Strings *on_line = map_get_bytes(&source->suppressions->by_line, &line, sizeof line);
    for (size_t i = 0; on_line && i < on_line->count; i++) {
        if (covers(arena, on_line->items[i], rule))
            return true;
    }
    EACH (block, source->suppressions->blocks) {
        if (block->extent.begin < offset && offset < block->extent.end &&
            covers(arena, block->rules, rule))
            return true;
    }
    return false;
}

/* The uses of the macros whose definitions suppress one rule. */
typedef struct {
    Map macros;       /* of Suppressor */
    Map uses_by_path; /* of Extents, in order */
} MacroSuppressions;

typedef struct {
    bool is_more_than_a_constant; /* so what is reported in a macro that uses it may come from it */
} Suppressor;

/* Of a macro's definitions, the last counts. */
static void find_suppressing_macros(Unit *unit, Source *source, const char *rule, Map *macros)
{
    Arena *arena = unit->arena;
    Lexer lexer = lexer_for(source);
    for (Token line = lexer_next(&lexer); line.kind != TOKEN_END; line = lexer_next(&lexer)) {
        Lexer words = lexer_in_directive(line);
        if (line.kind != TOKEN_DIRECTIVE || !lexer_accept(&words, "define") ||
            source_inactive_at(arena, source, span_of_token(source, line).begin))
            continue;
        Token name = lexer_next(&words);
        bool suppresses = false, has_parentheses = false;
        for (Token token = lexer_next(&words); token.kind != TOKEN_END;
             token = lexer_next(&words)) {
            const Suppressor *inner = map_get_bytes(macros, token.text, token.size);
            has_parentheses = has_parentheses || token_is(token, "(");
            suppresses = suppresses || (inner && inner->is_more_than_a_constant) ||
                         is_suppressed(arena, source, span_of_token(source, token).begin, rule);
        }
        Suppressor *macro = suppresses ? NEW(arena, Suppressor) : NULL;
        if (macro)
            macro->is_more_than_a_constant = has_parentheses;
        if (macro || map_get_bytes(macros, name.text, name.size))
            map_put_bytes(arena, macros, name.text, name.size, macro);
    }
}

static MacroSuppressions *macro_suppressions(Unit *unit, const char *rule)
{
    MacroSuppressions *found = map_get(&unit->macro_suppressions, rule);
    if (found)
        return found;
    found = NEW(unit->arena, MacroSuppressions);
    map_put(unit->arena, &unit->macro_suppressions, rule, found);

    /* A macro that uses such a macro is one too, and may be defined before it. */
    enum { DEEPEST = 8 };
    size_t known = SIZE_MAX;
    for (int round = 0; round < DEEPEST && known != found->macros.count; round++) {
        known = found->macros.count;
        EACH (source, unit->sources) {
            if (!(*source)->is_system && (known > 0 || source_contains(*source, SUPPRESS_WORD)))
                find_suppressing_macros(unit, *source, rule, &found->macros);
        }
    }
    return found;
}

static Extents *find_uses(Arena *arena, Source *source, const Map *macros)
{
    Extents *uses = NEW(arena, Extents);
    Lexer lexer = lexer_for(source);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (!map_get_bytes(macros, token.text, token.size))
            continue;
        if (lexer_accept(&lexer, "("))
            lexer_skip_group(&lexer);
        PUSH(arena, *uses,
             (Extent){span_of_token(source, token).begin, (size_t)(lexer.next - source->text)});
    }
    return uses;
}

bool is_suppressed_by_macro(Unit *unit, Span span, const char *rule)
{
    MacroSuppressions *found = macro_suppressions(unit, rule);
    if (found->macros.count == 0)
        return false;
    Extents *uses = map_get(&found->uses_by_path, span.source->path);
    if (!uses) {
        uses = find_uses(unit->arena, span.source, &found->macros);
        map_put(unit->arena, &found->uses_by_path, span.source->path, uses);
    }
    return extent_around(uses, span.begin) != NULL;
}
