#include "project/baseline.h"

#include <stdlib.h>
#include <string.h>

#include "project/replace_file.h"
#include "rules/rules.h"
#include "support/json.h"
#include "support/path.h"

enum { VERSION = 1 };
#define OPENING "{\"version\": 1, \"findings\": ["

typedef struct {
    Strings found;
    bool hides_all; /* it does not say what was found */
} Accepted;

static const char *read_entries(Arena *arena, const json_t *root, Baseline *baseline)
{
    const json_t *entries = json_object_get(root, "findings");
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    baseline->is_newer = version > VERSION;
    if (baseline->is_newer)
        return format_string(arena,
                             "it has version %" JSON_INTEGER_FORMAT
                             ", and this release reads version %d; upgrade check-op-params",
                             version, VERSION);
    if (version != VERSION || !json_is_array(entries))
        return "it is no baseline: expected an object with \"version\": 1 and a list of "
               "\"findings\"";
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *fingerprint =
            json_string_value(json_object_get(json_array_get(entries, i), "fingerprint"));
        if (!fingerprint)
            return format_string(arena, "finding %zu has no \"fingerprint\" string", i + 1);
        const json_t *found = json_object_get(json_array_get(entries, i), "found");
        Accepted *entry = NEW(arena, Accepted);
        entry->hides_all = !json_is_array(found);
        for (size_t j = 0; j < json_array_size(found); j++)
            add_words(arena, &entry->found,
                      copy_string(arena, json_string_value(json_array_get(found, j))), NULL);
        map_put(arena, &baseline->fingerprints, fingerprint, entry);
    }
    return NULL;
}

Baseline baseline_parse(Arena *arena, const char *text, size_t size)
{
    Baseline baseline = {0};
    size_t bom = bom_size(text, size);
    json_error_t error;
    json_t *root = json_loadb(text + bom, size - bom, JSON_REJECT_DUPLICATES, &error);
    baseline.problem =
        root ? read_entries(arena, root, &baseline)
             : format_string(arena, "not valid JSON at line %d: %s", error.line, error.text);
    json_decref(root);
    return baseline;
}

Baseline baseline_read(Arena *arena, const char *path)
{
    Contents contents = file_read_text(arena, path, MAX_SOURCE_SIZE);
    return contents.problem ? (Baseline){.problem = contents.problem}
                            : baseline_parse(arena, contents.data, contents.size);
}

/* One that a merge has broken is still a baseline, and writing it again is the way to mend it. */
const char *why_not_replaceable(Arena *arena, const char *path)
{
    if (!file_exists(path))
        return NULL;
    Contents contents = file_read(arena, path, MAX_SOURCE_SIZE);
    if (contents.problem || contents.size == 0)
        return contents.problem;
    Baseline old = baseline_parse(arena, contents.data, contents.size);
    if (old.is_newer)
        return old.problem;
    const char *text = contents.data + bom_size(contents.data, contents.size);
    bool looks_like_one = (*text == '{' || starts_with(text, "<<<<<<<")) && strstr(text, OPENING);
    return !old.problem || looks_like_one
               ? NULL
               : "it holds something other than a baseline; remove it, or choose another name";
}

static bool may_be_hidden(const Diagnostic *diagnostic)
{
    const Rule *rule = rule_named(diagnostic->rule);
    return !concerns_guards(rule) ||
           (diagnostic->level != LEVEL_ERROR && rule->level != LEVEL_ERROR);
}

/* Only the fingerprint and what was found are read back. The rest is for reviewers, and for the
 * order. */
static const char *entry_for(Arena *arena, const char *root, const Diagnostic *diagnostic)
{
    json_t *entry = json_pack("{so so so ss ss}", "file",
                              json_text(path_in_repository(root, diagnostic->place.path)), "op",
                              json_text(diagnostic->op), "param", json_text(diagnostic->param),
                              "rule", diagnostic->rule, "fingerprint", diagnostic->fingerprint);
    json_t *found = json_array();
    EACH (each, diagnostic->found)
        json_array_append_new(found, json_text(*each));
    json_object_set_new(entry, "found", found);
    char *dumped = json_dumps(entry, 0);
    const char *line = format_string(arena, "\n  %s", dumped ? dumped : "null");
    free(dumped);
    json_decref(entry);
    return line;
}

Baseline baseline_write(Arena *arena, const char *path, const Diagnostics *diagnostics)
{
    const char *root = repository_root(arena);
    Strings entries = {0};
    EACH (diagnostic, *diagnostics) {
        if (may_be_hidden(*diagnostic))
            PUSH(arena, entries, entry_for(arena, root, *diagnostic));
    }
    sort_strings(&entries);
    Text text = {.arena = arena};
    text_format(&text, OPENING "%s\n]}\n", join_strings(arena, &entries, ","));
    const char *problem = write_whole_file(arena, path_real(arena, path), &text);
    return problem ? (Baseline){.problem = problem} : baseline_parse(arena, text.data, text.size);
}

static bool covers(const Accepted *entry, const Diagnostic *diagnostic)
{
    EACH (found, diagnostic->found) {
        if (!entry->hides_all && !has_string(&entry->found, *found))
            return false;
    }
    return true;
}

Hiding baseline_hide(const Baseline *baseline, Diagnostics *diagnostics)
{
    Hiding hiding = {.unmatched = baseline->fingerprints.count};
    size_t kept = 0;
    EACH (diagnostic, *diagnostics) {
        const Accepted *entry = map_get(&baseline->fingerprints, (*diagnostic)->fingerprint);
        hiding.unmatched -= entry != NULL;
        if (entry && may_be_hidden(*diagnostic) && covers(entry, *diagnostic))
            hiding.hidden++;
        else
            diagnostics->items[kept++] = *diagnostic;
    }
    diagnostics->count = kept;
    return hiding;
}
