#include "lsp/layouts.h"

#include "contract/meaning/clause_typing.h"
#include "contract/meaning/describe.h"
#include "contract/meaning/layouts.h"
#include "lsp/clauses.h"

const char *explain_layout_word(Arena *arena, const Analysis *analysis, size_t offset, Span *word)
{
    Unit *unit = analysis->parsed.unit;
    for (size_t i = 0; unit && i < unit->tensor_types.count; i++) {
        Span span = unit->tensor_types.items[i].span;
        if (span.source != analysis->source || !span_is(span, LAYOUT_MACRO) || offset < span.begin)
            continue;
        if (offset <= span.end) {
            *word = span;
            return describe_layouts(arena);
        }
        const TensorLayout *layout = layout_declared(unit, &unit->tensor_types.items[i]);
        for (LayoutKey key = 0; key < LAYOUT_KEY_COUNT; key++) {
            *word = layout->arguments[key].key_span;
            if (word->source && word->begin <= offset && offset <= word->end)
                return format_string(arena, "%s = ...\n\n%s", LAYOUT_KEYS[key].name,
                                     LAYOUT_KEYS[key].meaning);
        }
    }
    return NULL;
}

typedef struct {
    size_t begin; /* of the macro's name */
    size_t depth; /* 0 outside a layout */
    bool has_type;
    const char *key; /* whose value it is in, or NULL */
    Strings path;    /* the names of a chain of members that the cursor continues */
    Token previous;
} Cursor;

static void advance(Arena *arena, Cursor *cursor, Token token)
{
    const char *word = token_string(arena, token);
    if (cursor->depth == 1 && is_one_of(word, ", =")) {
        cursor->has_type = true;
        cursor->key = *word == '=' ? token_string(arena, cursor->previous) : NULL;
    }
    if (!token_leads_to_member(token) && !token_leads_to_member(cursor->previous))
        cursor->path.count = 0;
    if (token.kind == TOKEN_WORD)
        PUSH(arena, cursor->path, word);
    cursor->depth += (size_t)is_one_of(word, "( [") - (size_t)is_one_of(word, ") ]");
    cursor->depth = is_one_of(word, "; {") ? 0 : cursor->depth;
    cursor->previous = token;
}

static Cursor cursor_at(Arena *arena, Source *text, size_t offset)
{
    Cursor cursor = {0};
    Lexer lexer = lexer_over(text->text, offset);
    lexer.in_directive = true;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_is(token, LAYOUT_MACRO) && lexer_accept(&lexer, "("))
            cursor = (Cursor){.begin = span_of_token(text, token).begin, .depth = 1};
        else if (cursor.depth > 0 && !(token.kind == TOKEN_WORD && lexer.next == lexer.end))
            advance(arena, &cursor, token);
    }
    return cursor;
}

static void add_fields(json_t *items, const Analysis *analysis, const Cursor *cursor)
{
    Unit *unit = analysis->parsed.unit;
    const Type *type = NULL;
    for (size_t i = 0; unit && i < unit->tensor_types.count; i++) {
        const TensorType *own = &unit->tensor_types.items[i];
        type = own->span.source == analysis->source && own->span.begin == cursor->begin ? own->type
                                                                                        : type;
    }
    for (size_t i = 1; type && i < cursor->path.count; i++) {
        const Field *field = field_named(unit, type, cursor->path.items[i]);
        type = !field                                  ? NULL
               : field->type->category == TYPE_POINTER ? field->type->target
                                                       : field->type;
    }
    if (!type || (type->category != TYPE_STRUCT && type->category != TYPE_UNION) ||
        cursor->path.count == 0 || !equal(*cursor->path.items, "self"))
        return;
    Fields fields = unit->reader->fields(unit, type);
    EACH (field, fields) {
        if (*field->name)
            add_completion(items, field->name, ITEM_FIELD, field->type->spelling);
    }
}

json_t *layout_completions(Arena *arena, Document *document, size_t offset)
{
    Cursor cursor = cursor_at(arena, &document->text, offset);
    if (cursor.depth == 0 || !cursor.has_type)
        return NULL;
    json_t *items = json_array();
    if (!cursor.key) {
        for (LayoutKey key = 0; key < LAYOUT_KEY_COUNT; key++)
            add_key_completion(items, LAYOUT_KEYS[key].name, LAYOUT_KEYS[key].meaning);
    } else if (token_leads_to_member(cursor.previous)) {
        add_fields(items, &document->analysis, &cursor);
    } else {
        Strings names = token_is(cursor.previous, "=") && is_one_of(cursor.key, "dtype format")
                            ? table_names(arena, equal(cursor.key, "dtype"))
                            : (Strings){0};
        add_completion(items, "self", ITEM_VARIABLE, "points to the tensor");
        EACH (name, names)
            add_completion(items, *name, ITEM_VALUE, cursor.key);
    }
    return items;
}
