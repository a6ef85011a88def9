/* textDocument/completion */
#include <string.h>

#include "analysis/infer/infer.h"
#include "contract/meaning/describe.h"
#include "contract/meaning/types.h"
#include "contract/syntax/annotation.h"
#include "lsp/clauses.h"
#include "lsp/layouts.h"

/* Where in an annotation the cursor is. It is found from the text, which may not parse. */
typedef struct {
    size_t begin; /* of CHECK_OP_PARAMS */
    size_t depth; /* 0: in none; 1: among the kinds; 2: among a kind's keys; more in a value */
    size_t index; /* of the kind */
    bool expects_word;
    const Kind *kind; /* the last that was seen */
    KeyId key;        /* whose value it is in, or KEY_COUNT */
    size_t key_depth;
    Token previous;
} Cursor;

static void advance(Arena *arena, Cursor *cursor, Token token)
{
    const char *word = token_string(arena, token);
    bool is_in_value = cursor->key != KEY_COUNT;
    if (!is_in_value && equal(word, "=")) {
        cursor->key = key_named(token_string(arena, cursor->previous));
        cursor->key_depth = cursor->depth;
    } else if (!is_in_value && kind_named(word)) {
        cursor->kind = kind_named(word);
    } else if (cursor->depth == cursor->key_depth && is_one_of(word, ", )")) {
        cursor->key = KEY_COUNT;
    }
    cursor->index += cursor->depth == 1 && equal(word, ",");
    if (equal(word, ";") || (equal(word, "{") && !is_in_value))
        cursor->depth = 0;
    else
        cursor->depth += (size_t)is_one_of(word, "( [ {") - (size_t)is_one_of(word, ") ] }");
    cursor->expects_word = is_one_of(word, "( , =");
    cursor->previous = token;
}

static Cursor cursor_at(Arena *arena, Source *text, size_t offset)
{
    Cursor cursor = {0};
    Lexer lexer = lexer_over(text->text, offset);
    lexer.in_directive = true;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        bool is_being_typed = token.kind == TOKEN_WORD && lexer.next == lexer.end;
        if (token_is(token, ANNOTATION_MACRO) && lexer_accept(&lexer, "("))
            cursor = (Cursor){.begin = span_of_token(text, token).begin,
                              .depth = 1,
                              .expects_word = true,
                              .key = KEY_COUNT};
        else if (cursor.depth > 0 && !is_being_typed)
            advance(arena, &cursor, token);
    }
    return cursor;
}

/* The annotation ends at its parenthesis or, if that is still to be typed, with the cursor's line.
 */
static size_t end_of_annotation(Document *document, Cursor cursor, size_t offset)
{
    Source *text = &document->text;
    Lexer lexer = lexer_from((Span){text, cursor.begin, cursor.begin});
    lexer_next(&lexer);
    if (lexer_accept(&lexer, "(") && lexer_skip_group(&lexer) &&
        lexer_peek(&lexer).kind == TOKEN_WORD)
        return (size_t)(lexer.next - text->text);
    lexer = lexer_from((Span){text, offset, offset});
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

static const Signature *signature_after(Unit *unit, size_t offset)
{
    for (size_t i = 0; unit && i < unit->functions.count; i++) {
        Function *function = unit->functions.items[i];
        if (function->span.source == unit->sources.items[0] && function->span.begin >= offset)
            return signature_of(unit, function);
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
                rank == RANK_MISFIT || !param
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
    json_t *in_layout = layout_completions(arena, document, offset);
    if (in_layout)
        return in_layout;
    Cursor cursor = cursor_at(arena, &document->text, offset);
    bool is_in_value = cursor.key != KEY_COUNT;
    if (cursor.depth == 0 || (!is_in_value && (!cursor.expects_word || cursor.depth > 2)))
        return json_array();
    if (cursor.depth == 2 && !is_in_value)
        return key_completions(cursor.kind);

    Extent annotation = {cursor.begin, end_of_annotation(document, cursor, offset)};
    Parsed parsed = parse_without(arena, document, annotation);
    const Signature *signature = signature_after(parsed.unit, cursor.begin);
    const Param *param = signature && cursor.index < signature->params.count
                             ? &signature->params.items[cursor.index]
                             : NULL;
    json_t *items = is_in_value
                        ? value_completions(arena, cursor.key, cursor.previous,
                                            lexer_over(document->text.text + annotation.begin,
                                                       annotation.end - annotation.begin),
                                            signature)
                        : kinds_for(arena, &workspace->client, parsed.unit, param,
                                    config_for(&workspace->configs, document->text.path));
    parsed_close(&parsed);
    return items;
}
