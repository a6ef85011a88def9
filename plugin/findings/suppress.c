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
    for (at++; at < end && *at != '\n' && *at != '('; at++) {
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

static bool covers(Arena *arena, const char *rules, const char *rule)
{
    while (*rules) {
        size_t size = strcspn(rules, ",");
        if (fnmatch(copy_bytes(arena, rules, size), rule, 0) == 0)
            return true;
        rules += size + (rules[size] == ',');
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
