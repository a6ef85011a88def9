#include "stubs/annotation_edit.h"

#include <string.h>

#include "stubs/include_place.h"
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
