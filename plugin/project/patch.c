#include "project/patch.h"

#include <string.h>

#include "support/path.h"

enum { CONTEXT = 3 };

/* To git, only a line feed ends a line. */
static size_t line_start(const char *text, size_t offset)
{
    while (offset > 0 && text[offset - 1] != '\n')
        offset--;
    return offset;
}

static size_t next_line(const char *text, size_t size, size_t offset)
{
    const char *feed = memchr(text + offset, '\n', size - offset);
    return feed ? (size_t)(feed - text) + 1 : size;
}

/* The whole lines that an edit changes; none if it only adds lines. */
static Extent lines_of(const Contents *old, const Edit *edit)
{
    size_t begin = edit->place.begin.offset, end = edit->place.end.offset;
    bool keeps_next_line =
        line_start(old->data, end) == end &&
        (*edit->text ? ends_with(edit->text, "\n") : line_start(old->data, begin) == begin);
    return (Extent){line_start(old->data, begin),
                    keeps_next_line ? end : next_line(old->data, old->size, end)};
}

/* Returns how many lines it adds. */
static size_t add_lines(Text *hunk, const char *mark, const char *text, Extent extent)
{
    size_t lines = 0;
    for (size_t at = extent.begin; at < extent.end; lines++) {
        size_t next = next_line(text, extent.end, at);
        text_add(hunk, mark);
        text_append(hunk, text + at, next - at);
        if (text[next - 1] != '\n')
            text_add(hunk, "\n\\ No newline at end of file\n");
        at = next;
    }
    return lines;
}

static Extent with_context(const Contents *old, Extent extent)
{
    for (int i = 0; i < CONTEXT; i++) {
        extent.begin = extent.begin > 0 ? line_start(old->data, extent.begin - 1) : 0;
        extent.end = next_line(old->data, old->size, extent.end);
    }
    return extent;
}

typedef struct {
    Arena *arena;
    const Contents *old;
    const Edit *const *next, *const *end;
    size_t offset, old_line, new_line; /* how far the hunks have come */
} Patch;

static void write_hunk(Patch *patch, FILE *stream)
{
    const Contents *old = patch->old;
    Extent span = with_context(old, lines_of(old, *patch->next));
    for (; patch->offset < span.begin; patch->old_line++, patch->new_line++)
        patch->offset = next_line(old->data, old->size, patch->offset);

    Text hunk = {.arena = patch->arena};
    size_t kept = 0, removed = 0, added = 0;
    while (patch->next < patch->end &&
           with_context(old, lines_of(old, *patch->next)).begin <= span.end) {
        const Edit *const *first = patch->next;
        Extent changed = lines_of(old, *patch->next++);
        for (; patch->next < patch->end && lines_of(old, *patch->next).begin < changed.end;
             patch->next++)
            changed.end = lines_of(old, *patch->next).end;
        Text after =
            apply_edits(patch->arena, old->data, changed, first, (size_t)(patch->next - first));
        kept += add_lines(&hunk, " ", old->data, (Extent){patch->offset, changed.begin});
        removed += add_lines(&hunk, "-", old->data, changed);
        added += add_lines(&hunk, "+", after.data, (Extent){0, after.size});
        patch->offset = changed.end;
        span.end = with_context(old, changed).end;
    }
    kept += add_lines(&hunk, " ", old->data, (Extent){patch->offset, span.end});
    fprintf(stream, "@@ -%zu,%zu +%zu,%zu @@\n", patch->old_line, kept + removed, patch->new_line,
            kept + added);
    fwrite(hunk.data, 1, hunk.size, stream);
    patch->offset = span.end;
    patch->old_line += kept + removed;
    patch->new_line += kept + added;
}

static void write_name(Arena *arena, FILE *stream, const char *start, const char *prefix,
                       const char *path)
{
    Text name = {.arena = arena};
    bool is_quoted = false;
    for (const char *at = path; *at; at++) {
        bool is_special = (unsigned char)*at < ' ' || *at == '"' || *at == '\\';
        is_quoted = is_quoted || is_special;
        text_format(&name, is_special ? "\\%03o" : "%c", (unsigned char)*at);
    }
    fprintf(stream, is_quoted ? "%s \"%s%s\"%s\n" : "%s %s%s%s\n", start, prefix,
            text_string(&name), !is_quoted && strchr(path, ' ') ? "\t" : "");
}

void write_patch(Arena *arena, FILE *stream, const char *folder, const Contents *old,
                 const FileChange *change)
{
    write_name(arena, stream, "---", "a/", path_below(folder, change->path));
    write_name(arena, stream, "+++", "b/", path_below(folder, change->path));
    Patch patch = {arena, old, change->edits.items, change->edits.items + change->edits.count, 0,
                   1,     1};
    while (patch.next < patch.end)
        write_hunk(&patch, stream);
}
