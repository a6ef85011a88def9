/* Finds, in the user's files, what was read from their preprocessed text. Line markers give the
 * line; the column is that of the same token there, or of the macro that is likely to have made it.
 */
#include <ctype.h>

#include "contract/annotation.h"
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
        source = unit_add_source(reading->unit, path_real(reading->arena, name), contents.data,
                                 contents.size);
        map_put(reading->arena, &reading->sources_by_file, name, source);
        source->is_system = true;
    }
    /* GCC calls a line a system header's while a system macro expands in it. */
    source->is_system = source->is_system && (is_system || is_our_header(source));
    return source;
}

/* How many tokens like this one come before it on its line. */
static size_t rank_in_line(Arena *arena, Source *source, Span token, const char *text)
{
    Extent line = source_line_extent(arena, source, source_line(arena, source, token.begin));
    Lexer lexer = lexer_over(source->text + line.begin, token.begin - line.begin);
    size_t rank = 0;
    for (Token before = lexer_next(&lexer); before.kind != TOKEN_END; before = lexer_next(&lexer))
        rank += token_is(before, text);
    return rank;
}

static Span find_in_line(Source *source, Extent line, const char *text, size_t rank)
{
    Lexer lexer = lexer_over(source->text + line.begin, line.end - line.begin);
    Token found = lexer_peek(&lexer);
    bool is_same = false, is_macro = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_is(token, text)) {
            found = token;
            is_same = true;
            if (rank-- == 0)
                break;
        } else if (!is_same && !is_macro && isupper((unsigned char)*token.text)) {
            found = token;
            is_macro = true;
        }
    }
    return span_of_token(source, found);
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
    size_t rank = rank_in_line(arena, reading->preprocessed, token, text);
    return find_in_line(source, source_line_extent(arena, source, line),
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
