#include "model/source.h"

#include <string.h>

#include "support/file.h"
#include "support/map.h"

enum { LONGEST_SHOWN_LINE = 1000 };

Span span_at(Source *source, size_t offset)
{
    if (!source || offset > source->size)
        return (Span){0};
    Span span = {source, offset, offset};
    Lexer lexer = lexer_from(span);
    Token token = lexer_next(&lexer);
    if (token.text == source->text + offset)
        span.end += token.size;
    return span;
}

Span span_of_token(Source *source, Token token)
{
    size_t begin = (size_t)(token.text - source->text);
    return (Span){source, begin, begin + token.size};
}

bool span_is(Span span, const char *text)
{
    return span.source &&
           token_is((Token){TOKEN_WORD, span.source->text + span.begin, span.end - span.begin},
                    text);
}

const char *span_string(Arena *arena, Span span)
{
    return span.source ? copy_bytes(arena, span.source->text + span.begin, span.end - span.begin)
                       : "";
}

Lexer lexer_for(const Source *source)
{
    size_t bom = bom_size(source->text, source->size);
    return lexer_over(source->text + bom, source->size - bom);
}

Lexer lexer_from(Span span)
{
    return lexer_over(span.source->text + span.begin, span.source->size - span.begin);
}

static void find_lines(Arena *arena, Source *source)
{
    if (source->line_starts.count)
        return;
    PUSH(arena, source->line_starts, bom_size(source->text, source->size));
    /* A carriage return alone also ends a line. Most files have none, and memchr is quick. */
    const char *text = source->text, *end = text + source->size;
    bool has_returns = memchr(text, '\r', source->size) != NULL;
    for (const char *at = text; at < end; at++) {
        at = has_returns ? at : memchr(at, '\n', (size_t)(end - at));
        if (!at)
            break;
        if (*at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n')))
            PUSH(arena, source->line_starts, (size_t)(at + 1 - text));
    }
}

unsigned source_line(Arena *arena, Source *source, size_t offset)
{
    find_lines(arena, source);
    size_t low = 0, high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (source->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (unsigned)low + 1;
}

/* The position at or just past `offset`, on the line of `from`. */
static Position advance(const Source *source, Position from, size_t offset)
{
    while (from.offset < offset) {
        size_t length = source->text[from.offset] & 0x80
                            ? utf8_length(source->text + from.offset, source->size - from.offset)
                            : 1;
        from.utf16_column += length == 4 ? 2 : 1;
        length = length ? length : 1;
        from.column += (unsigned)length;
        from.offset += length;
    }
    return from;
}

/* Goes on from `near`, if that is on the same line. */
static Position position_from(Arena *arena, Source *source, size_t offset, const Position *near)
{
    unsigned line = source_line(arena, source, offset);
    Position start = {source->line_starts.items[line - 1], line, 1, 1};
    return advance(source, near && near->line == line ? *near : start, offset);
}

Position source_position(Arena *arena, Source *source, size_t offset)
{
    enum { STEP = 256 };
    size_t line_start = source_line_extent(arena, source, source_line(arena, source, offset)).begin;
    bool is_far = offset >= line_start + (size_t)2 * STEP;
    while (is_far && source->waypoints.count < offset / STEP) {
        Position next = position_from(arena, source, source->waypoints.count * STEP,
                                      source->waypoints.count ? &LAST(source->waypoints) : NULL);
        PUSH(arena, source->waypoints, next);
    }
    Position position = position_from(arena, source, offset,
                                      is_far ? &source->waypoints.items[offset / STEP - 1] : NULL);
    position.offset = offset;
    return position;
}

Extent source_line_extent(Arena *arena, Source *source, unsigned line)
{
    find_lines(arena, source);
    if (line == 0 || line > source->line_starts.count)
        return (Extent){source->size, source->size};
    Extent extent = {source->line_starts.items[line - 1], source->size};
    if (line < source->line_starts.count)
        extent.end = source->line_starts.items[line] - 1;
    if (extent.end > extent.begin && source->text[extent.end - 1] == '\r')
        extent.end--;
    return extent;
}

const char *source_indentation(Arena *arena, Source *source, size_t offset)
{
    Extent line = source_line_extent(arena, source, source_line(arena, source, offset));
    size_t end = line.begin;
    while (end < line.end && (source->text[end] == ' ' || source->text[end] == '\t'))
        end++;
    return copy_bytes(arena, source->text + line.begin, end - line.begin);
}

const char *source_line_end(Arena *arena, Source *source, size_t offset)
{
    unsigned line = source_line(arena, source, offset);
    line = line < source->line_starts.count ? line : 1;
    if (line == source->line_starts.count)
        return "\n";
    size_t next = source->line_starts.items[line];
    if (source->text[next - 1] == '\r')
        return "\r";
    return next >= 2 && source->text[next - 2] == '\r' ? "\r\n" : "\n";
}

typedef struct {
    size_t offset;
    bool opens;
} Boundary;

static int compare_boundaries(const void *a, const void *b)
{
    const Boundary *first = a, *second = b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return first->opens - second->opens;
}

/* Keeps the text that is skipped as often as the file is included, in order. */
static void merge_skipped(Arena *arena, Source *source)
{
    VEC(Boundary) boundaries = {0};
    EACH (extent, source->skipped) {
        if (extent->begin >= extent->end)
            continue;
        PUSH(arena, boundaries, (Boundary){extent->begin, true});
        PUSH(arena, boundaries, (Boundary){extent->end, false});
    }
    SORT(boundaries, compare_boundaries);

    size_t depth = 0, needed = source->inclusions ? source->inclusions : 1, begin = 0;
    source->skipped.count = 0;
    EACH (boundary, boundaries) {
        if (boundary->opens && ++depth == needed)
            begin = boundary->offset;
        else if (!boundary->opens && depth-- == needed)
            PUSH(arena, source->skipped, (Extent){begin, boundary->offset});
    }
    source->skipped_is_merged = true;
}

const Extent *source_inactive_at(Arena *arena, Source *source, size_t offset)
{
    if (!source->skipped_is_merged)
        merge_skipped(arena, source);
    return extent_around(&source->skipped, offset);
}

const Extent *extent_around(const Extents *extents, size_t offset)
{
    size_t low = 0, high = extents->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const Extent *extent = &extents->items[middle];
        if (offset < extent->begin)
            high = middle;
        else if (offset >= extent->end)
            low = middle + 1;
        else
            return extent;
    }
    return NULL;
}

bool source_contains(const Source *source, const char *text)
{
    return memmem(source->text, source->size, text, strlen(text)) != NULL;
}

bool is_module_interface(const Source *source)
{
    /* GCC prints two blanks there. */
    return source_contains(source, "export module ") || source_contains(source, "export  module ");
}

uint64_t source_digest(Source *source)
{
    if (!source->digest)
        source->digest = hash_bytes(source->text, source->size);
    return source->digest;
}

Place place_of(Arena *arena, Span span)
{
    if (!span.source)
        return (Place){0};
    Place place = {span.source->path, source_position(arena, span.source, span.begin),
                   source_position(arena, span.source, span.end), NULL};
    Extent line = source_line_extent(arena, span.source, place.begin.line);
    if (line.end - line.begin <= LONGEST_SHOWN_LINE)
        place.line_text = copy_bytes(arena, span.source->text + line.begin, line.end - line.begin);
    return place;
}

Place place_copy(Arena *keep, Place place)
{
    place.path = copy_string(keep, place.path);
    place.line_text = copy_string(keep, place.line_text);
    return place;
}

int place_compare(const Place *a, const Place *b)
{
    int order = strcmp(a->path ? a->path : "", b->path ? b->path : "");
    if (order == 0 && a->begin.offset != b->begin.offset)
        order = a->begin.offset < b->begin.offset ? -1 : 1;
    return order;
}
