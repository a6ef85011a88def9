/* --format sarif: SARIF 2.1.0. Columns count UTF-16 code units. */
#include "cli/commands.h"
#include "cli/output.h"
#include "rules/rules.h"
#include "support/json.h"
#include "support/path.h"
#include "support/uri.h"

/* Braces would be taken for placeholders, and square brackets for links. */
static json_t *message_of(Arena *arena, const char *text)
{
    Text escaped = {.arena = arena};
    for (const char *at = text; *at; at++) {
        bool opens_link = *at == ']' && at[1] == '(';
        text_add(&escaped, *at == '{' ? "{" : *at == '}' ? "}" : opens_link ? "\\" : "");
        text_append(&escaped, at, 1);
    }
    return json_pack("{so}", "text", json_text(text_string(&escaped)));
}

static json_t *artifact_of(Arena *arena, const char *root, const Place *place)
{
    return json_pack("{ss}", "uri", uri_of_path(arena, path_in_repository(root, place->path)));
}

static json_t *region_of(const Place *place)
{
    return json_pack("{sI sI sI sI}", "startLine", (json_int_t)place->begin.line, "startColumn",
                     (json_int_t)place->begin.utf16_column, "endLine", (json_int_t)place->end.line,
                     "endColumn", (json_int_t)place->end.utf16_column);
}

static json_t *location_of(Arena *arena, const char *root, const Place *place)
{
    return json_pack("{s{so so}}", "physicalLocation", "artifactLocation",
                     artifact_of(arena, root, place), "region", region_of(place));
}

static json_t *fix_of(Arena *arena, const char *root, const Diagnostic *diagnostic)
{
    json_t *replacements = json_array();
    EACH (edit, diagnostic->edits)
        json_array_append_new(replacements,
                              json_pack("{so s{so}}", "deletedRegion", region_of(&edit->place),
                                        "insertedContent", "text", json_text(edit->text)));
    return json_pack("{so s[{so so}]}", "description", message_of(arena, diagnostic->fix),
                     "artifactChanges", "artifactLocation",
                     artifact_of(arena, root, &diagnostic->edits.items->place), "replacements",
                     replacements);
}

static json_t *step_of(Arena *arena, const char *root, const Place *place, const char *message)
{
    json_t *location = location_of(arena, root, place);
    json_object_set_new(location, "message", message_of(arena, message));
    return json_pack("{so}", "location", location);
}

/* The op's own tests, the place of the report, and then the places in its callees. */
static json_t *flow_of(Arena *arena, const char *root, const Diagnostic *diagnostic)
{
    json_t *steps = json_array();
    for (size_t i = 0; i <= diagnostic->path.before + diagnostic->path.after; i++) {
        const Note *note = i == diagnostic->path.before
                               ? NULL
                               : &diagnostic->notes.items[i - (i > diagnostic->path.before)];
        json_array_append_new(steps, step_of(arena, root, note ? &note->place : &diagnostic->place,
                                             note ? note->message : diagnostic->message));
    }
    return json_pack("[{s[{so}]}]", "threadFlows", "locations", steps);
}

static json_t *result_of(Arena *arena, const char *root, const Diagnostic *diagnostic)
{
    size_t index = 0;
    while (!equal(rule_id_at(index), diagnostic->rule))
        index++;
    json_t *related = json_array();
    EACH (note, diagnostic->notes) {
        json_t *location = location_of(arena, root, &note->place);
        json_object_set_new(location, "id", json_integer(note - diagnostic->notes.items));
        json_object_set_new(location, "message", message_of(arena, note->message));
        json_array_append_new(related, location);
    }
    json_t *result = json_pack(
        "{ss sI ss so s[o] so}", "ruleId", diagnostic->rule, "ruleIndex", (json_int_t)index,
        "level", level_name(diagnostic->level), "message", message_of(arena, diagnostic->message),
        "locations", location_of(arena, root, &diagnostic->place), "relatedLocations", related);
    json_object_set_new(result, "partialFingerprints",
                        json_pack("{ss}", "checkOpParams/v1", diagnostic->fingerprint));
    if (diagnostic->path.before + diagnostic->path.after > 0)
        json_object_set_new(result, "codeFlows", flow_of(arena, root, diagnostic));
    if (diagnostic->edits.count > 0)
        json_object_set_new(result, "fixes", json_pack("[o]", fix_of(arena, root, diagnostic)));
    return result;
}

static json_t *driver(Arena *arena)
{
    json_t *rules = json_array();
    for (size_t i = 0; rule_at(i); i++) {
        const Rule *rule = rule_at(i);
        json_array_append_new(rules,
                              json_pack("{ss so so so s{sb ss}}", "id", rule->id,
                                        "shortDescription", message_of(arena, rule->summary),
                                        "fullDescription", message_of(arena, rule->explanation),
                                        "help", message_of(arena, rule->explanation),
                                        "defaultConfiguration", "enabled", rule->level != LEVEL_OFF,
                                        "level", rule->level == LEVEL_ERROR ? "error" : "warning"));
    }
    return json_pack("{ss ss so}", "name", PROGRAM, "version", COP_VERSION, "rules", rules);
}

void write_sarif(FILE *stream, const Findings *findings)
{
    Arena arena = {0};
    const char *root = repository_root(&arena);
    json_t *results = json_array(), *failures = json_array();
    EACH (diagnostic, findings->diagnostics)
        json_array_append_new(results, result_of(&arena, root, *diagnostic));
    EACH (failure, findings->failures)
        json_array_append_new(failures,
                              json_pack("{ss so}", "level", "error", "message",
                                        message_of(&arena, shown_message(&arena, *failure))));
    json_t *log = json_pack("{ss ss s[{s{so} s[{sb so}] ss so}]}", "$schema",
                            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                            "sarif-schema-2.1.0.json",
                            "version", "2.1.0", "runs", "tool", "driver", driver(&arena),
                            "invocations", "executionSuccessful", findings->failures.count == 0,
                            "toolExecutionNotifications", failures, "columnKind", "utf16CodeUnits",
                            "results", results);
    json_dumpf(log, stream, JSON_INDENT(2));
    fputc('\n', stream);
    json_decref(log);
    arena_free(&arena);
}
