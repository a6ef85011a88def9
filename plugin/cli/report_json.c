/* --format json */
#include <inttypes.h>

#include "cli/output.h"
#include "support/json.h"

/* A report may have very many of these, so only their strings go through the JSON library. */
static void write_field(FILE *stream, const char *key, const char *text)
{
    fprintf(stream, ", \"%s\": ", key);
    json_write_text(stream, text);
}

static void open_object_at(FILE *stream, const char *before, const Place *place)
{
    fprintf(stream, "%s{\"file\": ", before);
    json_write_text(stream, shown_path(place->path));
    fprintf(stream, ", \"line\": %u, \"column\": %u, \"end_line\": %u, \"end_column\": %u",
            place->begin.line, place->begin.column, place->end.line, place->end.column);
}

static void write_diagnostic(FILE *stream, const Diagnostic *diagnostic, bool is_first)
{
    open_object_at(stream, is_first ? "\n  " : ",\n  ", &diagnostic->place);
    write_field(stream, "severity", level_name(diagnostic->level));
    write_field(stream, "rule", diagnostic->rule);
    write_field(stream, "message", diagnostic->message);
    write_field(stream, "op", diagnostic->op);
    write_field(stream, "param", diagnostic->param);
    fputs(", \"notes\": [", stream);
    EACH (note, diagnostic->notes) {
        open_object_at(stream, note == diagnostic->notes.items ? "" : ", ", &note->place);
        write_field(stream, "message", note->message);
        fputc('}', stream);
    }
    fputs("], \"fixes\": [", stream);
    EACH (edit, diagnostic->edits) {
        open_object_at(stream, edit == diagnostic->edits.items ? "" : ", ", &edit->place);
        write_field(stream, "text", edit->text);
        fputc('}', stream);
    }
    fputc(']', stream);
    if (diagnostic->reproducer)
        write_field(stream, "reproducer", shown_path(diagnostic->reproducer));
    write_field(stream, "fingerprint", diagnostic->fingerprint);
    fputc('}', stream);
}

void end_json_with_failures(FILE *stream, const Findings *findings)
{
    Arena arena = {0};
    fputs("], \"failures\": [", stream);
    EACH (failure, findings->failures)
        json_write_item(stream, json_text(shown_message(&arena, *failure)),
                        failure == findings->failures.items);
    fputs("]}\n", stream);
    arena_free(&arena);
}

static void write_calls(FILE *stream, const CallCounts *calls)
{
    fputs("], \"ops\": [", stream);
    EACH (count, *calls) {
        fputs(count == calls->items ? "\n  {\"name\": " : ",\n  {\"name\": ", stream);
        json_write_text(stream, count->op);
        fprintf(stream,
                ", \"accepted\": %" PRIu64 ", \"refused\": %" PRIu64 ", \"cut_short\": %" PRIu64
                "}",
                count->accepted, count->refused, count->cut_short);
    }
}

void write_json(FILE *stream, const Findings *findings)
{
    fputs("{\"version\": 1, \"diagnostics\": [", stream);
    EACH (diagnostic, findings->diagnostics)
        write_diagnostic(stream, *diagnostic, diagnostic == findings->diagnostics.items);
    if (findings->calls)
        write_calls(stream, findings->calls);
    end_json_with_failures(stream, findings);
}
