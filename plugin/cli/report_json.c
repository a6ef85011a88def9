/* --format json */
#include "cli/output.h"
#include "support/json.h"

static json_t *object_at(const Place *place)
{
    return json_pack("{so sI sI sI sI}", "file", json_text(shown_path(place->path)), "line",
                     (json_int_t)place->begin.line, "column", (json_int_t)place->begin.column,
                     "end_line", (json_int_t)place->end.line, "end_column",
                     (json_int_t)place->end.column);
}

static json_t *json_of(const Diagnostic *diagnostic)
{
    json_t *object = object_at(&diagnostic->place), *notes = json_array(), *fixes = json_array();
    EACH (note, diagnostic->notes) {
        json_t *item = object_at(&note->place);
        json_object_set_new(item, "message", json_text(note->message));
        json_array_append_new(notes, item);
    }
    EACH (edit, diagnostic->edits) {
        json_t *item = object_at(&edit->place);
        json_object_set_new(item, "text", json_text(edit->text));
        json_array_append_new(fixes, item);
    }
    json_object_update_new(
        object, json_pack("{ss ss so so so so so ss}", "severity", level_name(diagnostic->level),
                          "rule", diagnostic->rule, "message", json_text(diagnostic->message), "op",
                          json_text(diagnostic->op), "param", json_text(diagnostic->param), "notes",
                          notes, "fixes", fixes, "fingerprint", diagnostic->fingerprint));
    return object;
}

void write_json(FILE *stream, const Findings *findings)
{
    Arena arena = {0};
    fputs("{\"version\": 1, \"diagnostics\": [", stream);
    EACH (diagnostic, findings->diagnostics)
        json_write_item(stream, json_of(*diagnostic), diagnostic == findings->diagnostics.items);
    fputs("], \"failures\": [", stream);
    EACH (failure, findings->failures)
        json_write_item(stream, json_text(shown_message(&arena, *failure)),
                        failure == findings->failures.items);
    fputs("]}\n", stream);
    arena_free(&arena);
}
