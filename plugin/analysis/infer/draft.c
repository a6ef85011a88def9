#include "analysis/infer/draft.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "analysis/infer/place_text.h"
#include "contract/meaning/sorts.h"
#include "support/path.h"

static bool includes(const Source *source, const char *name)
{
    size_t size = strlen(name);
    const char *end = source->text + source->size;
    for (const char *at = source->text; (at = memmem(at, (size_t)(end - at), name, size));
         at += size) {
        if (at > source->text && at + size < end && strchr("\"</", at[-1]) &&
            strchr("\">", at[size]))
            return true;
    }
    return false;
}

static void find_visible(Draft *draft)
{
    Map seen = {0};
    PUSH(draft->arena, draft->visible, draft->target->span.source);
    for (size_t i = 0; i < draft->visible.count; i++) {
        EACH (source, draft->unit->sources) {
            if (!(*source)->is_system &&
                includes(draft->visible.items[i], path_name((*source)->path)) &&
                map_add(draft->arena, &seen, (*source)->path))
                PUSH(draft->arena, draft->visible, *source);
        }
    }
}

/* A constant may also come from within a macro that is more than one. */
static bool is_all_constant(const char *body, const char *end)
{
    Lexer lexer = lexer_over(body, (size_t)(end - body));
    while (!lexer_finish_line(&lexer)) {
        Token token = lexer_next(&lexer);
        bool is_variable = token.kind == TOKEN_WORD && islower((unsigned char)*token.text) &&
                           token.text[token.size - 1] != 't';
        if (token.kind == TOKEN_END || is_variable || strchr(";,?{=", *token.text))
            return token.kind == TOKEN_END;
    }
    return *body != '(' && !memchr(body, '\\', (size_t)(lexer.next - body));
}

/* Whether the word stands before `limit`; for a macro, after `#define`. */
static bool has_word(const Source *source, size_t limit, const char *word, bool is_macro)
{
    size_t size = strlen(word);
    const char *text = source->text, *end = text + limit;
    for (const char *at = text; (at = memmem(at, (size_t)(end - at), word, size)); at += size) {
        const char *before = at;
        while (before > text && strchr(" \t", before[-1]))
            before--;
        bool is_defined = before - text >= 6 && memcmp(before - 6, "define", 6) == 0;
        if ((at == text || !is_word_character(at[-1])) && at + size < end &&
            !is_word_character(at[size]) && (is_defined || !is_macro))
            return !is_macro || is_all_constant(at + size, text + source->size);
    }
    return false;
}

bool is_visible(Draft *draft, const char *name, bool is_macro)
{
    if (draft->target->is_definition && !is_macro)
        return true;
    if (draft->visible.count == 0)
        find_visible(draft);
    EACH (source, draft->visible) {
        bool is_own = *source == draft->target->span.source;
        if (has_word(*source, is_own && is_macro ? draft->target->span.begin : (*source)->size,
                     name, is_macro))
            return true;
    }
    return false;
}

/* A struct may be opaque to the header's users, though its fields' names are words of the header.
 */
static bool is_field_visible(Draft *draft, const Symbolic *address)
{
    if (!is_visible(draft, address->name, false))
        return false;
    const Type *owner = type_at(&draft->evidence, address->left);
    const Field *field =
        owner && !owner->is_array ? field_named(draft->unit, owner, address->name) : NULL;
    if (draft->target->is_definition || !field)
        return true;
    EACH (source, draft->visible) {
        if (equal(path_name((*source)->path), path_name(field->file)))
            return true;
    }
    return false;
}

static const char *spelt_value(void *draft, const Symbolic *value)
{
    return spelt_in_draft(draft, value);
}

static const char *spelt_step(void *context, const Symbolic *address)
{
    Draft *draft = context;
    if (address->kind == SYMBOLIC_FIELD)
        return is_field_visible(draft, address) ? address->name : NULL;
    return address->right->kind == SYMBOLIC_CONSTANT
               ? format_string(draft->arena, "%" PRId64, address->right->number)
               : NULL;
}

const char *spelt_in_draft(Draft *draft, const Symbolic *value)
{
    EACH (entry, draft->entries) {
        if (entry->value == value)
            return *entry->name ? entry->name : NULL;
    }
    PlaceWriter writer = {draft->arena, draft, spelt_value, spelt_step};
    const char *place = value->kind == SYMBOLIC_LOAD ? place_text(&writer, value->left) : NULL;
    const Type *type = place ? type_at(&draft->evidence, value->left) : NULL;

    /* The first element of an array has the array's address. */
    return type && type->is_array ? format_string(draft->arena, "%s[0]", place) : place;
}

bool has_key(const DraftEntry *entry, const char *key)
{
    EACH (argument, entry->arguments) {
        if (starts_with(*argument, key) && (*argument)[strlen(key)] == ' ')
            return true;
    }
    return false;
}

Layout layout_of_entry(const Draft *draft, const DraftEntry *entry)
{
    const Type *type = entry->type;
    while (type && tensor_type(draft->unit, type) != type)
        type = type->target;
    return entry->tensor && type ? layout_at(draft->unit, type, entry->tensor) : (Layout){0};
}

static Strings copy_of_texts(Arena *arena, const Strings *texts)
{
    Strings copy = {0};
    add_all(arena, &copy, texts);
    return copy;
}

Draft copy_of_draft(const Draft *draft)
{
    Draft copy = *draft;
    memset(&copy.entries, 0, sizeof copy.entries);
    EACH (entry, draft->entries) {
        PUSH(draft->arena, copy.entries, *entry);
        LAST(copy.entries).arguments = copy_of_texts(draft->arena, &entry->arguments);
    }
    copy.wheres = copy_of_texts(draft->arena, &draft->wheres);
    copy.limits = copy_of_texts(draft->arena, &draft->limits);
    return copy;
}

static bool names_a_part(const Draft *draft, const char *text)
{
    Lexer lexer = lexer_of(text);
    for (Token last = {0}, token; (token = lexer_next(&lexer)).kind != TOKEN_END; last = token) {
        EACH (entry, draft->entries) {
            if (has_key(entry, "at") && token_is(token, entry->name) &&
                !token_leads_to_member(last))
                return true;
        }
    }
    return false;
}

/* A `where` that needs no part comes before those, since it may say how many there are. */
static void add_wheres(const Draft *draft, bool after_parts, Strings *items)
{
    EACH (where, draft->wheres) {
        if (names_a_part(draft, *where) == after_parts)
            PUSH(draft->arena, *items, format_string(draft->arena, "where = %s", *where));
    }
}

/* The text with each macro as its name, or else as its value. */
static const char *with_macros(Arena *arena, const char *marked, bool by_name)
{
    Text text = {.arena = arena};
    bool is_shown = true;
    for (const char *at = marked; *at; at++) {
        bool is_mark = strchr(MACRO_START MACRO_VALUE MACRO_END, *at) != NULL;
        is_shown = !is_mark ? is_shown : *at == *MACRO_END || (*at == *MACRO_START) == by_name;
        text_append(&text, at, is_shown && !is_mark);
    }
    return text_string(&text);
}

Inference try_draft(Draft *draft)
{
    Arena *arena = draft->arena;
    Strings items = {0};
    EACH (entry, draft->entries) {
        const char *kind = entry->arguments.count == 0
                               ? entry->kind->name
                               : format_string(arena, "%s(%s)", entry->kind->name,
                                               join_strings(arena, &entry->arguments, ", "));
        PUSH(arena, items,
             has_key(entry, "at") ? format_string(arena, "%s = %s", entry->name, kind) : kind);
        if (items.count == draft->evidence.signature->params.count)
            add_wheres(draft, false, &items);
    }
    add_wheres(draft, true, &items);
    EACH (limit, draft->limits)
        PUSH(arena, items, format_string(arena, "where = %s", *limit));
    if (draft->on_failure)
        PUSH(arena, items, format_string(arena, "on_failure = %s", draft->on_failure));
    const char *all = join_strings(arena, &items, ", ");
    EACH (item, items)
        *item = with_macros(arena, *item, true);
    return (Inference){items,
                       try_annotation(draft->unit, draft->target, with_macros(arena, all, true),
                                      with_macros(arena, all, false)),
                       draft->unmeasured, draft->writes_buffer};
}
