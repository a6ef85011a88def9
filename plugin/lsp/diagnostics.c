/* textDocument/publishDiagnostics */
#include "lsp/requests.h"

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

static json_t *related_information(Arena *arena, const Workspace *workspace,
                                   const Diagnostic *diagnostic)
{
    json_t *related = json_array();
    EACH (note, diagnostic->notes)
        json_array_append_new(related,
                              json_pack("{s{so so} so}", "location", "uri",
                                        json_text(uri_for(arena, workspace, note->place.path)),
                                        "range", json_range(workspace, &note->place), "message",
                                        json_text(note->message)));
    return related;
}

json_t *json_diagnostic(Arena *arena, const Workspace *workspace, const Diagnostic *diagnostic)
{
    bool takes_notes = workspace->client.related_information;
    Text message = {.arena = arena};
    text_add(&message, diagnostic->message);
    for (size_t i = 0; !takes_notes && i < diagnostic->notes.count; i++)
        text_format(&message, "\nnote: %s", diagnostic->notes.items[i].message);
    return json_pack("{so si ss* ss so so*}", "range", json_range(workspace, &diagnostic->place),
                     "severity",
                     diagnostic->level == LEVEL_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING, "code",
                     diagnostic->rule, "source", "check-op-params", "message",
                     json_text(message.data), "relatedInformation",
                     takes_notes ? related_information(arena, workspace, diagnostic) : NULL);
}

/* An error in a header keeps an op of this document from being guarded, so it shows here too. */
static const Diagnostic *shown_here(Arena *arena, const Document *document,
                                    const Diagnostic *diagnostic)
{
    if (equal(diagnostic->place.path, document->text.path))
        return diagnostic;
    EACH (op, document->analysis.project.ops.all) {
        if (diagnostic->level != LEVEL_ERROR || !equal((*op)->name, diagnostic->op) ||
            !equal((*op)->place.path, document->text.path))
            continue;
        Diagnostic *moved = diagnostic_copy(arena, diagnostic);
        PUSH(arena, moved->notes, (Note){diagnostic->place, "the error is here"});
        moved->place = (*op)->place;
        return moved;
    }
    return NULL;
}

json_t *diagnostics_of(Arena *arena, const Workspace *workspace, const Document *document)
{
    const Findings *findings = &document->analysis.project.findings;
    if (findings->failures.count > 0) {
        const Position start = {0, 1, 1, 1};
        Diagnostic failure = {.level = LEVEL_WARNING,
                              .place = {.begin = start, .end = start},
                              .message = format_string(arena, "this file's ops are not checked: %s",
                                                       findings->failures.items[0])};
        return json_pack("[o]", json_diagnostic(arena, workspace, &failure));
    }
    json_t *list = json_array();
    EACH (each, findings->diagnostics) {
        const Diagnostic *shown = shown_here(arena, document, *each);
        if (shown)
            json_array_append_new(list, json_diagnostic(arena, workspace, shown));
    }
    return list;
}
