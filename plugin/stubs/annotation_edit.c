#include "stubs/annotation_edit.h"

#include <string.h>

#include "support/file.h"
#include "support/path.h"

bool can_annotate(Unit *unit, Function *declaration)
{
    const Signature *signature = signature_of(unit, declaration);
    Span start = signature->start, name = declaration->span;
    if (!span_is(name, declaration->name) || start.source != name.source ||
        !(signature->has_prototype || declaration->is_definition))
        return false;

    /* In `int f(void), g(void);` an annotation would go to both. */
    Lexer lexer = lexer_from(start);
    while (lexer_peek(&lexer).text < name.source->text + name.begin) {
        Token token = lexer_next(&lexer);
        if (token.kind == TOKEN_END || token_is(token, ",") || token_is(token, "{"))
            return false;
        if (token_is(token, "("))
            lexer_skip_group(&lexer);
    }
    return lexer_accept(&lexer, declaration->name) && lexer_accept(&lexer, "(") &&
           lexer_skip_group(&lexer) && !lexer_accept(&lexer, ",");
}

/* After the include guard and the includes that open the file, or else after its first comment. */
static size_t place_for_include(Arena *arena, Source *source)
{
    size_t offset = bom_size(source->text, source->size);
    Lexer lexer = lexer_over(source->text + offset, source->size - offset);
    size_t first = span_of_token(source, lexer_peek(&lexer)).begin;
    bool is_guard = false, has_place = false;
    for (Token token = lexer_next(&lexer); token.kind == TOKEN_DIRECTIVE;
         token = lexer_next(&lexer)) {
        Lexer words = lexer_in_directive(token);
        const char *name = token_string(arena, lexer_next(&words));
        if (equal(name, "ifndef") && !is_guard && !has_place) {
            is_guard = true;
            continue;
        }
        Lexer rest = lexer;
        if (!is_one_of(name, "define include pragma") || !lexer_finish_line(&rest)) {
            has_place = has_place && !(is_guard && is_one_of(name, "endif else"));
            break;
        }
        if (!has_place || equal(name, "include"))
            offset = (size_t)(rest.next - source->text);
        has_place = true;
    }
    if (has_place)
        return offset;
    /* A comment just above the first token describes it, unless a blank line parts them. */
    unsigned line = source_line(arena, source, first);
    Extent above = source_line_extent(arena, source, line - 1);
    return source_line_extent(arena, source, above.begin == above.end ? line : 1).begin;
}

static const char *laid_out(Arena *arena, const Strings *items, const char *indent, const char *eol)
{
    Text text = {.arena = arena};
    size_t margin = strlen(indent) + strlen(ANNOTATION_MACRO "("), column = margin;
    text_add(&text, ANNOTATION_MACRO "(");
    EACH (item, *items) {
        if (item != items->items && column + strlen(", ") + strlen(*item) >= ANNOTATION_WIDTH) {
            text_format(&text, ",%s%s%*s", eol, indent, (int)strlen(ANNOTATION_MACRO "("), "");
            column = margin;
        } else if (item != items->items) {
            text_add(&text, ", ");
            column += strlen(", ");
        }
        text_add(&text, *item);
        column += strlen(*item);
    }
    text_format(&text, ")%s%s", eol, indent);
    return text.data;
}

/* A declaration starts, for the compiler, after an `API` macro that expands to nothing. */
static size_t with_empty_macros(Arena *arena, Source *source, size_t start)
{
    size_t first = source_line_extent(arena, source, source_line(arena, source, start)).begin +
                   strlen(source_indentation(arena, source, start));
    for (size_t i = first; i < start; i++) {
        if (!is_word_character(source->text[i]) && source->text[i] != ' ')
            return start;
    }
    return first;
}

static bool reaches(Unit *unit, const Source *source, const Source *header, Map *seen)
{
    if (source == header)
        return true;
    if (source->is_system || !map_add(unit->arena, seen, source->path))
        return false;
    EACH (each, unit->sources) {
        if (!(*each)->is_system && source_contains(source, path_name((*each)->path)) &&
            reaches(unit, *each, header, seen))
            return true;
    }
    return false;
}

/* Whether it includes a header that defines the macro away for users who lack ours. */
static bool has_stand_in(Unit *unit, const Source *source)
{
    EACH (each, unit->sources) {
        if (!(*each)->is_system && source_contains(*each, "define " ANNOTATION_MACRO "(") &&
            reaches(unit, source, *each, &(Map){0}))
            return true;
    }
    return false;
}

Replacements annotation_edit(Unit *unit, Function *declaration, const Strings *items)
{
    Arena *arena = unit->arena;
    Span start = signature_of(unit, declaration)->start;
    Source *source = start.source;
    start.begin = with_empty_macros(arena, source, start.begin);
    const char *eol = source_line_end(arena, source, start.begin);
    Replacements edits = {0};

    /* A definition's file has the header already, if it has any tensor type. */
    if ((!declaration->is_definition || !unit->profile) &&
        !source_contains(source, "check_op_params.h") && !has_stand_in(unit, source)) {
        size_t offset = place_for_include(arena, source);
        PUSH(arena, edits,
             (Replacement){{source, offset, offset},
                           format_string(arena, "#include <check_op_params.h>%s", eol)});
    }
    const char *text = laid_out(arena, items, source_indentation(arena, source, start.begin), eol);
    PUSH(arena, edits, (Replacement){{source, start.begin, start.begin}, text});
    return edits;
}
