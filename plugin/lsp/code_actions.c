/* textDocument/codeAction */
#include "findings/suppress.h"
#include "lsp/requests.h"

typedef struct {
    Arena *arena;
    Workspace *workspace;
    Document *document;
    unsigned first_line, last_line;
    json_t *actions;
} Offer;

static bool is_in_range(const Offer *offer, const Place *place)
{
    return equal(place->path, offer->document->text.path) &&
           place->begin.line <= offer->last_line && place->end.line >= offer->first_line;
}

static bool is_wanted(const Offer *offer, const Diagnostic *diagnostic)
{
    bool is_near = is_in_range(offer, &diagnostic->place);
    EACH (note, diagnostic->notes)
        is_near = is_near || is_in_range(offer, &note->place);
    return is_near;
}

/* `cause` is the published diagnostic that it fixes, or NULL. */
static void add_action(Offer *offer, const Diagnostic *fix, const Diagnostic *cause)
{
    json_t *edits = json_array();
    EACH (edit, fix->edits)
        json_array_append_new(edits, json_pack("{so so}", "range",
                                               json_range(offer->workspace, &edit->place),
                                               "newText", json_text(edit->text)));
    json_t *action = json_pack(
        "{so ss s{s{so}}}", "title", json_text(fix->fix), "kind", "quickfix", "edit", "changes",
        uri_for(offer->arena, offer->workspace, fix->edits.items->place.path), edits);
    if (cause) {
        json_object_set_new(
            action, "diagnostics",
            json_pack("[o]", json_diagnostic(offer->arena, offer->workspace, cause)));
        if (offer->workspace->client.preferred_actions)
            json_object_set_new(action, "isPreferred", json_boolean(fix == cause));
    }
    json_array_append_new(offer->actions, action);
}

static void offer_suppression(Offer *offer, const Diagnostic *diagnostic)
{
    Source *source = offer->document->analysis.source;
    Arena *arena = &offer->document->analysis.arena;
    Extent line = source_line_extent(arena, source, diagnostic->place.begin.line);
    size_t offset = line.end - (line.end > line.begin && source->text[line.end - 1] == '\\');
    Diagnostic fix = {
        .fix = format_string(offer->arena, "Suppress %s on this line", diagnostic->rule)};
    const char *comment =
        format_string(offer->arena, offset == line.end ? " // %s(%s)" : "/* %s(%s) */ ",
                      SUPPRESS_WORD, diagnostic->rule);
    PUSH(offer->arena, fix.edits,
         (Edit){place_of(arena, (Span){source, offset, offset}), comment, 0});
    add_action(offer, &fix, diagnostic);
}

/* An annotation can be inferred, and a stub added, also where their rules are off. */
static void offer_unasked(Offer *offer)
{
    Analysis *analysis = &offer->document->analysis;
    Settings settings = editor_settings(offer->workspace, analysis->requests.items);
    PUSH(offer->arena, settings.levels, (RuleLevel){RULE_MISSING_ANNOTATION, LEVEL_WARNING});
    PUSH(offer->arena, settings.levels, (RuleLevel){RULE_MISSING_STUB, LEVEL_WARNING});
    if (!analysis->has_unasked)
        analysis->unasked = check_unit(analysis->parsed.unit, &settings).diagnostics;
    analysis->has_unasked = true;

    EACH (each, analysis->unasked) {
        bool is_new = (*each)->edits.count > 0 && is_wanted(offer, *each) &&
                      level_in(&settings.levels, (*each)->rule);
        for (size_t i = 0; is_new && i < analysis->project.findings.diagnostics.count; i++) {
            const Diagnostic *shown = analysis->project.findings.diagnostics.items[i];
            is_new = !equal(shown->rule, (*each)->rule) || !equal(shown->op, (*each)->op);
        }
        if (is_new)
            add_action(offer, *each, NULL);
    }
}

static bool asks_for_quick_fixes(const json_t *params)
{
    const json_t *only = json_object_get(json_object_get(params, "context"), "only");
    bool asks = json_array_size(only) == 0;
    for (size_t i = 0; i < json_array_size(only); i++) {
        const char *kind = json_string_value(json_array_get(only, i));
        asks = asks || equal(kind, "quickfix") || equal(kind, "");
    }
    return asks;
}

json_t *code_actions(Arena *arena, Workspace *workspace, Document *document, const json_t *params)
{
    Extent extent;
    if (!extent_at(workspace, document, json_object_get(params, "range"), &extent))
        return NULL;
    Offer offer = {arena,
                   workspace,
                   document,
                   source_line(&document->text_arena, &document->text, extent.begin),
                   source_line(&document->text_arena, &document->text, extent.end),
                   json_array()};
    if (!document->analysis.source || !workspace->client.action_literals ||
        !asks_for_quick_fixes(params))
        return offer.actions;

    const Diagnostics *diagnostics = &document->analysis.project.findings.diagnostics;
    EACH (diagnostic, *diagnostics) {
        if ((*diagnostic)->edits.count > 0 && is_wanted(&offer, *diagnostic))
            add_action(&offer, *diagnostic, *diagnostic);
    }
    offer_unasked(&offer);
    EACH (diagnostic, *diagnostics) {
        if (is_in_range(&offer, &(*diagnostic)->place))
            offer_suppression(&offer, *diagnostic);
    }
    return offer.actions;
}
