/* textDocument/hover and textDocument/inlayHint */
#include "contract/meaning/describe.h"
#include "lsp/clauses.h"
#include "lsp/layouts.h"

enum { HINT_PARAMETER = 2 };

typedef struct {
    const Entry *entry;
    const char *param;   /* "" if it is not known */
    const char *clauses; /* in words */
} Pairing;

typedef VEC(Pairing) Pairings;

static const char *name_at(Unit *unit, Function *function, size_t index)
{
    const Signature *signature = function ? signature_of(unit, function) : NULL;
    return signature && index < signature->params.count ? signature->params.items[index].name : "";
}

/* The document's entries that touch the extent. */
static Pairings pairings_in(Arena *arena, const Analysis *analysis, Extent extent)
{
    Pairings pairings = {0};
    Unit *unit = analysis->parsed.unit;
    for (size_t i = 0; unit && i < unit->ops.count; i++) {
        Op *op = unit->ops.items[i];
        const Resolution *resolution = resolution_of(unit, op);
        EACH (annotation, resolution->annotations) {
            EACH (entry, annotation->entries) {
                if (entry->span.source != analysis->source || entry->span.begin > extent.end ||
                    entry->span.end < extent.begin)
                    continue;
                size_t index = (size_t)(entry - annotation->entries.items);
                const char *name = name_at(unit, annotation->function, index);
                PUSH(arena, pairings,
                     (Pairing){entry, *name ? name : name_at(unit, op->definition, index),
                               resolution->contract
                                   ? describe_clauses(arena, resolution->contract, index)
                                   : ""});
            }
        }
    }
    return pairings;
}

json_t *hover(Arena *arena, Workspace *workspace, Document *document, const json_t *params)
{
    size_t offset = 0;
    if (!offset_at(workspace, document, json_object_get(params, "position"), &offset))
        return NULL;
    Analysis *analysis = &document->analysis;
    Pairings pairings = pairings_in(arena, analysis, (Extent){offset, offset});
    Strings parts = {0};
    EACH (pairing, pairings) {
        const char *profile = analysis->parsed.unit->profile;
        if (*pairing->clauses)
            PUSH(arena, parts, pairing->clauses);
        if (pairing->entry->kind)
            PUSH(arena, parts, describe_kind(arena, pairing->entry->kind, profile ? profile : ""));
    }
    Span span = parts.count > 0 ? pairings.items->entry->span : (Span){0};
    const char *meaning =
        parts.count > 0 ? NULL : explain_clause_word(arena, analysis, offset, &span);
    if (!meaning && parts.count == 0)
        meaning = explain_layout_word(arena, analysis, offset, &span);
    if (meaning)
        PUSH(arena, parts, meaning);
    if (parts.count == 0)
        return json_null();
    Place place = place_of(&analysis->arena, span);
    json_t *contents = json_text(join_strings(arena, &parts, "\n\n"));
    if (workspace->client.plain_markup)
        contents = json_pack("{ss so}", "kind", "plaintext", "value", contents);
    return json_pack("{so so}", "contents", contents, "range", json_range(workspace, &place));
}

json_t *inlay_hints(Arena *arena, Workspace *workspace, Document *document, const json_t *params)
{
    Extent extent;
    if (!extent_at(workspace, document, json_object_get(params, "range"), &extent))
        return NULL;
    json_t *hints = json_array();
    Analysis *analysis = &document->analysis;
    Pairings pairings = pairings_in(arena, analysis, extent);
    Strings names = {0};
    EACH (pairing, pairings) {
        /* The kinds that one macro gives share its hint. */
        Span span = pairing->entry->span;
        if (*pairing->param)
            PUSH(arena, names, pairing->param);
        if (names.count == 0 ||
            (pairing != &LAST(pairings) && pairing[1].entry->span.begin == span.begin))
            continue;
        json_array_append_new(
            hints,
            json_pack("{so so si sb}", "position",
                      json_position(workspace, span.source->path,
                                    source_position(&analysis->arena, span.source, span.begin)),
                      "label",
                      json_text(format_string(arena, "%s:", join_strings(arena, &names, ", "))),
                      "kind", HINT_PARAMETER, "paddingRight", true));
        names.count = 0;
    }
    return hints;
}
