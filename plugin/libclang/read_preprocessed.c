/* Finds, in the user's files, what was read from their preprocessed text. Line markers give the
 * line; the column is that of the same token there, or of the macro that is likely to have made it.
 */
#include <ctype.h>

#include "contract/syntax/annotation.h"
#include "libclang/reading.h"
#include "model/markers.h"
#include "stubs/sites.h"
#include "support/file.h"
#include "support/path.h"

static Source *original_source(Reading *reading, const char *name, bool is_system)
{
    Source *source = map_get(&reading->sources_by_file, name);
    if (!source) {
        Contents contents = file_read(reading->arena, name, MAX_SOURCE_SIZE);
        EACH (buffer, reading->request.unsaved) {
            if (equal(buffer->path, name))
                contents = (Contents){buffer->text, buffer->size, NULL};
        }
        source = unit_add_source(reading->unit, path_real(reading->arena, name), contents.data,
                                 contents.size);
        map_put(reading->arena, &reading->sources_by_file, name, source);
        source->is_system = true;
    }
    /* GCC calls a line a system header's while a system macro expands in it. */
    source->is_system = source->is_system && (is_system || is_our_header(source));
    return source;
}

typedef VEC(Token) Tokens;

/* A macro may put thousands of ops on one line, so each line is split into tokens once. */
typedef struct {
    Map tokens_by_text; /* of Tokens, in order */
    Token likely_macro; /* the first word in capitals, or else the first token */
} LineIndex;

static const LineIndex *index_of_line(Reading *reading, Source *source, unsigned line)
{
    Arena *arena = reading->arena;
    const uintptr_t key[] = {(uintptr_t)source, line};
    LineIndex *index = map_get_bytes(&reading->line_indexes, key, sizeof key);
    if (index)
        return index;
    index = NEW(arena, LineIndex);
    map_put_bytes(arena, &reading->line_indexes, key, sizeof key, index);

    Extent extent = source_line_extent(arena, source, line);
    Lexer lexer = lexer_over(source->text + extent.begin, extent.end - extent.begin);
    index->likely_macro = lexer_peek(&lexer);
    bool has_macro = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        Tokens *same = map_get_bytes(&index->tokens_by_text, token.text, token.size);
        if (!same) {
            same = NEW(arena, Tokens);
            map_put_bytes(arena, &index->tokens_by_text, token.text, token.size, same);
        }
        PUSH(arena, *same, token);
        if (!has_macro && isupper((unsigned char)*token.text)) {
            index->likely_macro = token;
            has_macro = true;
        }
    }
    return index;
}

/* How many tokens like this one come before it on its line. */
static size_t rank_in_line(Reading *reading, Span token, const char *text)
{
    unsigned line = source_line(reading->arena, token.source, token.begin);
    const Tokens *same = map_get(&index_of_line(reading, token.source, line)->tokens_by_text, text);
    size_t low = 0, high = same ? same->count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (same->items[middle].text < token.source->text + token.begin)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Span find_in_line(Reading *reading, Source *source, unsigned line, const char *text,
                         size_t rank)
{
    const LineIndex *index = index_of_line(reading, source, line);
    const Tokens *same = map_get(&index->tokens_by_text, text);
    if (!same)
        return span_of_token(source, index->likely_macro);
    return span_of_token(source, rank < same->count ? same->items[rank] : LAST(*same));
}

Span original_token(Reading *reading, CXSourceLocation location)
{
    Arena *arena = reading->arena;
    CXString name;
    unsigned line = 0;
    clang_getPresumedLocation(location, &name, &line, NULL);
    const char *path = take_string(arena, name);
    Span token = span_at(reading->preprocessed, offset_of(location));
    if (!*path || !token.source)
        return (Span){0};

    Source *source = original_source(reading, path, clang_Location_isInSystemHeader(location));
    const char *text = span_string(arena, token);
    size_t rank = rank_in_line(reading, token, text);
    return find_in_line(reading, source, line,
                        equal(text, "__annotate__") ? ANNOTATION_MACRO : text, rank);
}

static CXSourceLocation location_of(Reading *reading, size_t offset)
{
    return clang_getLocationForOffset(
        reading->tu, clang_getFile(reading->tu, reading->preprocessed->path), (unsigned)offset);
}

/* The user's files do not show which #if branches were taken, so sites come from the markers. */
void read_unmatched_markers(Reading *reading)
{
    Source *text = reading->preprocessed;
    Sites *sites = NEW(reading->arena, Sites);
    Markers markers = markers_in(reading->arena, text->text, text->size);
    EACH (marker, markers) {
        size_t offset = marker->extent.begin;
        if (!marker->is_annotation ||
            map_get_bytes(&reading->matched_markers, &offset, sizeof offset))
            continue;
        Lexer lexer = lexer_over(text->text + marker->extent.end, text->size - marker->extent.end);
        lexer_skip_group(&lexer);
        lexer_skip_group(&lexer);
        Site site = {.span = read_token(reading, location_of(reading, offset)),
                     .is_active = true,
                     .declarator = next_declarator(text, lexer)};
        PUSH(reading->arena, sites->all, site);
    }
    reading->unit->sites = sites;
}
