/* Diagnostics as Clang prints them. */
#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "support/map.h"

enum { TAB_WIDTH = 8 };

typedef struct {
    const char *bold, *error, *warning, *note, *caret, *fix, *reset;
} Colors;

typedef struct {
    Arena *arena;
    FILE *stream;
    const Colors *colors;
} Printer;

static const Colors *colors_for(FILE *stream)
{
    static const Colors NONE = {"", "", "", "", "", "", ""};
    static const Colors ANSI = {"\033[1m",    "\033[1;31m", "\033[1;35m", "\033[1;36m",
                                "\033[1;32m", "\033[32m",   "\033[0m"};
    const char *no_color = getenv("NO_COLOR");
    return is_terminal(stream) && !(no_color && *no_color) ? &ANSI : &NONE;
}

/* Adds the first `size` bytes of a line as a terminal shows them, and returns their width. */
static size_t add_shown(Text *shown, const char *line, size_t size)
{
    size_t width = 0;
    while (size > 0 && *line) {
        size_t run = strcspn(line, "\t");
        run = run < size ? run : size;
        const char *text =
            run ? printable(shown->arena, copy_bytes(shown->arena, line, run))
                : format_string(shown->arena, "%*s", (int)(TAB_WIDTH - width % TAB_WIDTH), "");
        text_add(shown, text);
        /* From U+3000 on, nearly every character is wide. */
        for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
            width += *byte >= 0xE3 ? 2 : (*byte & 0xC0) != 0x80;
        line += run ? run : 1;
        size -= run ? run : 1;
    }
    return width;
}

static int width_to(Arena *arena, const char *line, unsigned column)
{
    return (int)add_shown(&(Text){.arena = arena}, line, column - 1);
}

static void print_excerpt(const Printer *printer, const Place *place, const Edit *edit)
{
    const Colors *colors = printer->colors;
    const char *line = place->line_text;
    Text shown = {.arena = printer->arena};
    int whole = (int)add_shown(&shown, line, strlen(line)),
        begin = width_to(printer->arena, line, place->begin.column);
    int end = place->end.line == place->begin.line
                  ? width_to(printer->arena, line, place->end.column)
                  : whole;
    int margin = fprintf(printer->stream, "%5u", place->begin.line);
    fprintf(printer->stream, " | %s\n%*s | %*s%s^", text_string(&shown), margin, "", begin, "",
            colors->caret);
    for (int i = begin + 1; i < end; i++)
        fputc('~', printer->stream);
    fprintf(printer->stream, "%s\n", colors->reset);
    if (edit)
        fprintf(printer->stream, "%*s | %*s%s%s%s\n", margin, "",
                width_to(printer->arena, line, edit->place.begin.column), "", colors->fix,
                printable(printer->arena, edit->text), colors->reset);
}

/* A fix is shown under the first line that it lies in, if it is one short piece. */
static const Edit *edit_within(const Diagnostic *diagnostic, const Place *place)
{
    const Edit *edit = diagnostic->edits.count == 1 ? diagnostic->edits.items : NULL;
    return edit && *edit->text && !strpbrk(edit->text, "\r\n") &&
                   edit->place.begin.line == place->begin.line &&
                   edit->place.end.line == place->begin.line &&
                   equal(edit->place.path, place->path) &&
                   edit->place.begin.column == place->begin.column
               ? edit
               : NULL;
}

static void print_one(const Printer *printer, const Place *place, const char *label,
                      const char *message, const Edit *edit)
{
    const Colors *colors = printer->colors;
    bool is_note = equal(label, "note");
    const char *color = is_note                 ? colors->note
                        : equal(label, "error") ? colors->error
                                                : colors->warning;
    fprintf(printer->stream, "%s%s:%u:%u: %s%s: %s%s%s%s\n", colors->bold,
            printable(printer->arena, shown_path(place->path)), place->begin.line,
            place->begin.column, color, label, colors->reset, is_note ? "" : colors->bold,
            printable(printer->arena, message), colors->reset);
    if (place->line_text)
        print_excerpt(printer, place, edit);
}

/* Findings of one rule that come to the same line of a shared helper. */
typedef struct {
    Strings ops; /* of those after the first */
    const Diagnostic *first;
} Group;

static Group *group_of(Arena *arena, Map *groups, const Diagnostic *diagnostic)
{
    const char *key = format_string(arena, "%s %d %s", diagnostic->rule, (int)diagnostic->level,
                                    diagnostic->cause);
    return map_slot(arena, groups, key, strlen(key), sizeof(Group));
}

/* Two findings of one op are about two parameters, and each needs its own words. */
static bool is_repeat(const Group *group, const Diagnostic *diagnostic)
{
    return group && group->first && !equal(group->first->op, diagnostic->op);
}

static const char *repeats_text(Arena *arena, const Strings *ops)
{
    enum { MOST_NAMED = 3 };
    Strings named = {0};
    EACH (op, *ops) {
        if (!has_string(&named, *op) && named.count <= MOST_NAMED)
            PUSH(arena, named, named.count < MOST_NAMED ? *op : "...");
    }
    return format_string(
        arena, "%zu more finding%s the same cause, in %s; '--format json' has each", ops->count,
        ops->count == 1 ? " has" : "s have", join_strings(arena, &named, ", "));
}

static void print_diagnostic(FILE *stream, const Diagnostic *diagnostic, const Group *group)
{
    Arena arena = {0};
    Printer printer = {&arena, stream, colors_for(stream)};
    const Edit *edit = edit_within(diagnostic, &diagnostic->place);
    print_one(&printer, &diagnostic->place, level_name(diagnostic->level),
              format_string(&arena, "%s [%s]", diagnostic->message, diagnostic->rule), edit);
    EACH (note, diagnostic->notes) {
        Place place = note->place;
        if (place_compare(&place, &diagnostic->place) == 0)
            place.line_text = NULL;
        print_one(&printer, &place, "note", note->message,
                  edit ? NULL : edit_within(diagnostic, &place));
    }
    if (group && group->first == diagnostic && group->ops.count > 0) {
        Place place = diagnostic->place;
        place.line_text = NULL;
        print_one(&printer, &place, "note", repeats_text(&arena, &group->ops), NULL);
    }
    arena_free(&arena);
}

void write_text(FILE *stream, const Findings *findings)
{
    Arena arena = {0};
    Map groups = {0};
    EACH (diagnostic, findings->diagnostics) {
        Group *group = (*diagnostic)->cause ? group_of(&arena, &groups, *diagnostic) : NULL;
        if (is_repeat(group, *diagnostic))
            PUSH(&arena, group->ops, (*diagnostic)->op);
        else if (group && !group->first)
            group->first = *diagnostic;
    }
    EACH (diagnostic, findings->diagnostics) {
        const Group *group = (*diagnostic)->cause ? group_of(&arena, &groups, *diagnostic) : NULL;
        if (!is_repeat(group, *diagnostic))
            print_diagnostic(stream, *diagnostic, group);
    }
    arena_free(&arena);
}
