/* textDocument/completion */
#include <string.h>

#include "analysis/infer.h"
#include "contract/annotation.h"
#include "contract/describe.h"
#include "contract/types.h"
#include "lsp/requests.h"

enum { ITEM_PROPERTY = 10, ITEM_VALUE = 12, ITEM_ENUM_MEMBER = 20 };

/* Where in an annotation the cursor is. It is found from the text, which may not parse. */
typedef struct {
    size_t begin; /* of CHECK_OP_PARAMS */
    size_t depth; /* 0: in none; 1: among the kinds; 2: among a kind's keys */
    size_t index; /* of the kind */
    bool expects_word;
} Cursor;

static Cursor cursor_at(Source *text, size_t offset)
{
    Cursor cursor = {0};
    Lexer lexer = lexer_over(text->text, offset);
    lexer.in_directive = true;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        bool is_being_typed = token.kind == TOKEN_WORD && lexer.next == lexer.end;
        if (token_is(token, ANNOTATION_MACRO) && lexer_accept(&lexer, "(")) {
            cursor = (Cursor){span_of_token(text, token).begin, 1, 0, true};
        } else if (cursor.depth > 0 && !is_being_typed) {
            cursor.index += cursor.depth == 1 && token_is(token, ",");
            cursor.depth += token_is(token, "(");
            cursor.depth -=
                token_is(token, "{") || token_is(token, ";") ? cursor.depth : token_is(token, ")");
            cursor.expects_word = token_is(token, "(") || token_is(token, ",");
        }
    }
    return cursor;
}

/* The annotation ends at its parenthesis or, if that is still to be typed, with the cursor's line.
 */
static size_t end_of_annotation(Document *document, Cursor cursor, size_t offset)
{
    Source *text = &document->text;
    Lexer lexer = lexer_from((Span){text, offset, offset});
    for (Token token = lexer_next(&lexer); token.kind == TOKEN_WORD || token_is(token, ",");
         token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_WORD && kind_named(token_string(&document->text_arena, token)) &&
            lexer_accept(&lexer, "("))
            lexer_skip_group(&lexer);
        offset = token_is(lexer_peek(&lexer), ")") ? (size_t)(lexer.next - text->text) : offset;
    }
    lexer = lexer_from((Span){text, offset, offset});
    if (cursor.depth == 1 && lexer_accept(&lexer, ")"))
        return (size_t)(lexer.next - text->text);
    return source_line_extent(&document->text_arena, text,
                              source_line(&document->text_arena, text, offset))
        .end;
}

/* Parses the document without the annotation, which leaves its function whole. */
static Parsed parse_without(Arena *arena, Document *document, Extent annotation)
{
    if (document->analysis.requests.count == 0)
        return (Parsed){0};
    ParseRequest request = document->analysis.requests.items[0];
    char *text = copy_bytes(arena, request.main.text, request.main.size);
    memset(text + annotation.begin, ' ', annotation.end - annotation.begin);
    request.main.text = text;
    return parse(arena, &request);
}

static const Param *param_after(Unit *unit, size_t offset, size_t index)
{
    EACH (function, unit->functions) {
        if ((*function)->span.source != unit->sources.items[0] || (*function)->span.begin < offset)
            continue;
        const Signature *signature = signature_of(unit, *function);
        return index < signature->params.count ? &signature->params.items[index] : NULL;
    }
    return NULL;
}

enum { RANK_LIKELY, RANK_AKIN, RANK_FITS, RANK_FITS_ANYTHING, RANK_MISFIT };

static int rank_of(Unit *unit, const Kind *kind, const Param *param, const Kind *likely)
{
    if (!param || !fits_somehow(unit, kind, param->type))
        return RANK_MISFIT;
    if (kind->family == likely->family)
        return kind == likely ? RANK_LIKELY : RANK_AKIN;
    return kind->family >= FAMILY_POINTER ? RANK_FITS_ANYTHING : RANK_FITS;
}

static json_t *kinds_for(Arena *arena, const Capabilities *client, Unit *unit, const Param *param,
                         const Config *config)
{
    json_t *items = json_array();
    const Kind *likely = param ? likely_kind(unit, param, config) : NULL;
    for (int rank = RANK_LIKELY; rank <= RANK_MISFIT; rank++) {
        for (const Kind *kind = KINDS; kind < KINDS + KIND_COUNT; kind++) {
            if (rank_of(unit, kind, param, likely) != rank)
                continue;
            const char *detail =
                rank == RANK_MISFIT
                    ? kind_accepted_types(kind)
                    : format_string(arena, "for '%s' (%s)", param->name, param->type->spelling);
            json_array_append_new(
                items, json_pack("{ss si so so ss so*}", "label", kind->name, "kind",
                                 client->all_item_kinds ? ITEM_ENUM_MEMBER : ITEM_VALUE, "detail",
                                 json_text(detail), "documentation",
                                 json_text(describe_kind(
                                     arena, kind, unit && unit->profile ? unit->profile : "")),
                                 "sortText", format_string(arena, "%02zu", json_array_size(items)),
                                 "preselect",
                                 client->preselection ? json_boolean(rank == RANK_LIKELY) : NULL));
        }
    }
    return items;
}

json_t *completions(Arena *arena, Workspace *workspace, Document *document, const json_t *params)
{
    size_t offset = 0;
    if (!offset_at(workspace, document, json_object_get(params, "position"), &offset))
        return NULL;
    Cursor cursor = cursor_at(&document->text, offset);
    if (!cursor.expects_word || cursor.depth == 0 || cursor.depth > 2)
        return json_array();
    if (cursor.depth == 2)
        return json_pack("[{ss si ss}]", "label", "length", "kind", ITEM_PROPERTY, "insertText",
                         "length = ");

    Parsed parsed = parse_without(
        arena, document, (Extent){cursor.begin, end_of_annotation(document, cursor, offset)});
    const Param *param = parsed.unit ? param_after(parsed.unit, cursor.begin, cursor.index) : NULL;
    json_t *items = kinds_for(arena, &workspace->client, parsed.unit, param,
                              config_for(&workspace->configs, document->text.path));
    parsed_close(&parsed);
    return items;
}
