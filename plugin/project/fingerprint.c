#include "project/fingerprint.h"

#include <inttypes.h>

#include "rules/rules.h"
#include "support/path.h"

uint64_t lasting_hash(const char *text)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (const char *at = text; *at; at++)
        hash = (hash ^ (unsigned char)*at) * UINT64_C(0x100000001B3);
    return hash;
}

static const char *identity_of(Arena *arena, const char *root, const Diagnostic *diagnostic)
{
    Text identity = {.arena = arena};
    text_format(&identity, "%s\n%s\n%s\n%s\n", path_in_repository(root, diagnostic->place.path),
                diagnostic->rule, diagnostic->op ? diagnostic->op : "",
                diagnostic->param ? diagnostic->param : "");
    bool needs_line = !diagnostic->op || rule_named(diagnostic->rule)->stands_at_calls;
    if (needs_line)
        text_add_without_blanks(&identity, diagnostic->place.line_text);
    return text_string(&identity);
}

void add_fingerprints(Arena *arena, const Diagnostics *diagnostics)
{
    Arena scratch = {0};
    const char *root = repository_root(&scratch);
    Map counts = {0};
    EACH (diagnostic, *diagnostics) {
        uint64_t identity = lasting_hash(identity_of(&scratch, root, *diagnostic));
        size_t *count = MAP_SLOT(&scratch, &counts, identity, size_t);
        (*diagnostic)->fingerprint = format_string(arena, "%016" PRIx64 "-%zu", identity, ++*count);
    }
    arena_free(&scratch);
}
