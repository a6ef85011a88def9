/* --format github: workflow commands, which GitHub Actions shows as annotations. */
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "support/path.h"

static void write_escaped(Arena *arena, FILE *stream, const char *text, const char *reserved)
{
    for (text = valid_utf8(arena, text); *text; text++) {
        if (strchr(reserved, *text))
            fprintf(stream, "%%%02X", (unsigned)*text);
        else
            fputc(*text, stream);
    }
}

void write_github(FILE *stream, const Findings *findings)
{
    Arena arena = {0};
    const char *root = repository_root(&arena);
    EACH (each, findings->diagnostics) {
        const Diagnostic *diagnostic = *each;
        const Place *place = &diagnostic->place;
        fprintf(stream, "::%s file=", level_name(diagnostic->level));
        write_escaped(&arena, stream, path_in_repository(root, place->path), "%\r\n:,");
        fprintf(stream, ",line=%u,endLine=%u", place->begin.line, place->end.line);
        if (place->end.line == place->begin.line)
            fprintf(stream, ",col=%u,endColumn=%u", place->begin.utf16_column,
                    place->end.utf16_column);
        fprintf(stream, ",title=%s::", diagnostic->rule);
        write_escaped(&arena, stream, diagnostic->message, "%\r\n");
        EACH (note, diagnostic->notes)
            write_escaped(&arena, stream, format_string(&arena, "\nnote: %s", note->message),
                          "%\r\n");
        fputc('\n', stream);
    }
    EACH (failure, findings->failures) {
        fputs("::error title=" PROGRAM "::", stream);
        write_escaped(&arena, stream, shown_message(&arena, *failure), "%\r\n");
        fputc('\n', stream);
    }
    arena_free(&arena);
}
