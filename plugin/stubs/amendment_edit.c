#include "stubs/amendment_edit.h"

#include <string.h>

#include "analysis/remedies/polish.h"

typedef struct {
    Arena *arena;
    const ParsedAnnotation *annotation;
    Replacements *edits;
    size_t added; /* to the line of the last edit */
} Editor;

Amendments amendments_renamed(Arena *arena, const Amendments *amendments, const Signature *from,
                              const Signature *to)
{
    Amendments renamed = {0};
    EACH (amendment, *amendments) {
        PUSH(arena, renamed, *amendment);
        if (amendment->value)
            LAST(renamed).value = with_params_renamed(
                arena, (Token){TOKEN_WORD, amendment->value, strlen(amendment->value)}, from, to);
    }
    return renamed;
}

static size_t column_of(Arena *arena, Source *source, size_t offset)
{
    return offset - source_line_extent(arena, source, source_line(arena, source, offset)).begin;
}

/* The end of the last token within the parentheses after the word; 0 if it has none. `is_empty` is
 * whether they hold nothing. */
static size_t end_of_arguments(Span word, bool *is_empty)
{
    Lexer lexer = lexer_from(word);
    lexer_next(&lexer);
    if (!lexer_accept(&lexer, "("))
        return 0;
    size_t end = (size_t)(lexer.next - word.source->text), depth = 0;
    *is_empty = token_is(lexer_peek(&lexer), ")");
    for (Token token = lexer_next(&lexer);
         token.kind != TOKEN_END && (depth > 0 || !token_is(token, ")"));
         token = lexer_next(&lexer)) {
        depth += token_is(token, "(");
        depth -= token_is(token, ")");
        end = span_of_token(word.source, token).end;
    }
    return end;
}

/* Each goes on a line of its own, under the first item, if it would not fit on this one. */
static void append_wheres(Editor *editor, const Strings *wheres)
{
    Span word = editor->annotation->span;
    Arena *arena = editor->arena;
    bool is_empty = false;
    size_t end = end_of_arguments(word, &is_empty),
           column = column_of(arena, word.source, end) + editor->added;
    const char *indent = source_indentation(arena, word.source, word.begin);
    size_t margin = column_of(arena, word.source, word.end) + 1;
    Text text = {.arena = arena};
    EACH (where, *wheres) {
        bool fits = column + strlen(", ") + strlen(*where) < ANNOTATION_WIDTH;
        if (fits)
            text_add(&text, is_empty && where == wheres->items ? "" : ", ");
        else
            text_format(&text, ",%s%s%*s", source_line_end(arena, word.source, end), indent,
                        (int)(margin - strlen(indent)), "");
        text_add(&text, *where);
        column = (fits ? column + strlen(", ") : margin) + strlen(*where);
    }
    PUSH(arena, *editor->edits, (Replacement){{word.source, end, end}, text_string(&text)});
}

/* With its comma; and if it is the last that is left, with the parentheses. */
static Span span_to_remove(const Entry *entry, const Argument *argument, bool is_followed)
{
    Span span = {argument->span.source, argument->key_span.begin, argument->span.end};
    if (argument > entry->arguments.items) {
        span.begin = argument[-1].span.end;
    } else if (entry->arguments.count > 1) {
        span.end = argument[1].key_span.begin;
    } else if (!is_followed) {
        Lexer lexer = lexer_from((Span){span.source, span.end, span.end});
        span = (Span){span.source, entry->span.end,
                      span_of_token(span.source, lexer_next(&lexer)).end};
    }
    return span;
}

/* Whether there is a directive among its tokens; or, if those count, a comment. */
static bool holds_more_than_tokens(Span span, bool counts_comments)
{
    Lexer lexer = lexer_over(span.source->text + span.begin, span.end - span.begin);
    for (;;) {
        const char *gap = lexer.next;
        Token token = lexer_next(&lexer);
        size_t size = (size_t)((token.kind == TOKEN_END ? lexer.end : token.text) - gap);
        if (token.kind == TOKEN_DIRECTIVE || (counts_comments && memchr(gap, '/', size)))
            return true;
        if (token.kind == TOKEN_END)
            return false;
    }
}

/* Whether all that it says stands in its own text. `bool` is a macro that means itself. */
static bool is_written_out(const Argument *argument)
{
    Lexer written = lexer_of(argument->written), expanded = lexer_of(argument->expanded);
    for (;;) {
        Token one = lexer_next(&written), other = lexer_next(&expanded);
        if (!token_is(one, "bool") &&
            (one.size != other.size || memcmp(one.text, other.text, one.size) != 0))
            return false;
        if (one.kind == TOKEN_END)
            return argument->key_span.begin < argument->span.begin;
    }
}

static bool edit_entry(Editor *editor, const Entry *entry, size_t subject,
                       const Amendments *amendments)
{
    Arena *arena = editor->arena;
    const Argument *removed = NULL;
    Strings added = {0};
    EACH (each, *amendments) {
        if (each->subject != subject)
            continue;
        const Argument *old = each->key ? entry_argument(entry, key_named(each->key)) : NULL;
        if (!entry_is_verbatim(entry) || (old && !is_written_out(old)))
            return false;
        if (each->kind)
            PUSH(arena, *editor->edits,
                 (Replacement){entry->span,
                               format_string(arena, "%s%s",
                                             starts_with(entry->word, "COP_") ? "COP_" : "",
                                             each->kind)});
        else if (!each->value)
            removed = old;
        else if (old)
            PUSH(arena, *editor->edits, (Replacement){old->span, each->value});
        else
            PUSH(arena, added, format_string(arena, "%s = %s", each->key, each->value));
    }
    bool is_empty = false;
    size_t end = added.count > 0 ? end_of_arguments(entry->span, &is_empty) : 0;
    const char *text = join_strings(arena, &added, ", ");
    if (removed) {
        bool is_replaced = added.count > 0 && removed == &LAST(entry->arguments);
        PUSH(arena, *editor->edits,
             (Replacement){is_replaced ? (Span){removed->span.source, removed->key_span.begin,
                                                removed->span.end}
                                       : span_to_remove(entry, removed, added.count > 0),
                           is_replaced ? text : ""});
        added.count = is_replaced ? 0 : added.count;
    }
    if (added.count > 0)
        PUSH(arena, *editor->edits,
             (Replacement){
                 {entry->span.source, end ? end : entry->span.end, end ? end : entry->span.end},
                 format_string(arena,
                               !end       ? "(%s)"
                               : is_empty ? "%s"
                                          : ", %s",
                               text)});
    return true;
}

/* Two edits at one place would be taken for rivals. */
static void join_touching_edits(Arena *arena, Replacements *edits, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < edits->count; i++) {
        Replacement *last = kept > first ? &edits->items[kept - 1] : NULL, next = edits->items[i];
        if (last && last->span.end == next.span.begin)
            *last = (Replacement){{next.span.source, last->span.begin, next.span.end},
                                  format_string(arena, "%s%s", last->text, next.text)};
        else
            edits->items[kept++] = next;
    }
    edits->count = kept;
}

static int compare_edits(const void *first, const void *second)
{
    const Replacement *a = first, *b = second;
    return (a->span.begin > b->span.begin) - (a->span.begin < b->span.begin);
}

/* Each takes the place of one that it implies, or else joins those that are to be appended. */
static void place_wheres(Editor *editor, const Amendments *amendments, Strings *appended)
{
    EACH (amendment, *amendments) {
        const Entry *old = where_replaced_by(&editor->annotation->trailing, amendments, amendment);
        if (old && is_written_out(old->arguments.items) &&
            span_is(old->arguments.items->key_span, amendment->key) &&
            !holds_more_than_tokens(old->arguments.items->span, true))
            PUSH(editor->arena, *editor->edits,
                 (Replacement){old->arguments.items->span, amendment->value});
        else if (amendment->subject == SIZE_MAX)
            PUSH(editor->arena, *appended,
                 format_string(editor->arena, "%s = %s", amendment->key, amendment->value));
    }
}

static bool edit_annotation(Editor *editor, const Amendments *amendments)
{
    Arena *arena = editor->arena;
    const ParsedAnnotation *annotation = editor->annotation;
    Replacements *edits = editor->edits;
    size_t first = edits->count, subject = 0;
    bool is_empty = false, is_sound = span_is(annotation->span, ANNOTATION_MACRO);
    EACH (entry, annotation->entries)
        is_sound = is_sound && edit_entry(editor, entry, subject++, amendments);
    EACH (entry, annotation->trailing)
        is_sound = is_sound && (!entry->name || edit_entry(editor, entry, subject++, amendments));
    Strings wheres = {0};
    place_wheres(editor, amendments, &wheres);
    for (size_t i = first; i < edits->count; i++)
        is_sound = is_sound && !holds_more_than_tokens(edits->items[i].span, true);
    Source *source = annotation->span.source;
    size_t end = is_sound ? end_of_arguments(annotation->span, &is_empty) : 0;
    if (!end || holds_more_than_tokens((Span){source, annotation->span.begin, end}, false))
        return false;
    if (edits->count > first)
        vec_sort(edits->items + first, edits->count - first, sizeof *edits->items, compare_edits);
    unsigned last_line = source_line(arena, source, end);
    for (size_t i = first; i < edits->count; i++)
        editor->added += source_line(arena, source, edits->items[i].span.begin) == last_line
                             ? strlen(edits->items[i].text)
                             : 0;
    if (wheres.count > 0)
        append_wheres(editor, &wheres);
    join_touching_edits(arena, edits, first);
    return true;
}

Replacements amendment_edits(Unit *unit, Op *op, const Signature *names,
                             const Amendments *amendments)
{
    Replacements edits = {0};
    EACH (annotation, resolution_of(unit, op)->annotations) {
        Amendments own = amendments_renamed(unit->arena, amendments, names,
                                            signature_of(unit, annotation->function));
        if (!edit_annotation(&(Editor){unit->arena, annotation, &edits, 0}, &own))
            return (Replacements){0};
    }
    return edits;
}
