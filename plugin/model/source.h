/* The files of a translation unit, and places in them. */
#ifndef MODEL_SOURCE_H
#define MODEL_SOURCE_H

#include <stdint.h>

#include "model/lexer.h"

typedef struct {
    size_t begin, end;
} Extent;

typedef VEC(Extent) Extents;

/* Lines and columns count from 1. A byte order mark takes no column. */
typedef struct {
    size_t offset;
    unsigned line, column, utf16_column;
} Position;

typedef struct {
    const char *path; /* from path_real */
    const char *text; /* need not be terminated */
    size_t size;
    bool is_system;
    size_t inclusions; /* how often the preprocessor entered it */
    Extents skipped;   /* by #if, in any of those */

    /* Worked out on first use. */
    VEC(size_t) line_starts;
    VEC(Position) waypoints; /* at even steps, so that a column on a long line is quick to find */
    Extents commented_out;   /* see is_commented_out */
    bool has_commented_out;
    bool skipped_is_merged;
    uint64_t digest;
    const struct Config *config;
    struct Suppressions *suppressions;
} Source;

/* Bytes of a source. With no source, it is nowhere. */
typedef struct {
    Source *source;
    size_t begin, end;
} Span;

/* A span in terms that need no translation unit. With no path, it is nowhere. */
typedef struct {
    const char *path;
    Position begin, end;
    const char *line_text; /* NULL if the line is too long to show */
} Place;

/* The token that starts at `offset`. */
Span span_at(Source *source, size_t offset);
Span span_of_token(Source *source, Token token);
bool span_is(Span span, const char *text);
const char *span_string(Arena *arena, Span span);

/* The one of the ordered extents that holds `offset`, or NULL. */
const Extent *extent_around(const Extents *extents, size_t offset);

/* Reads a whole source, after any byte order mark. */
Lexer lexer_for(const Source *source);

/* Reads from the start of the span to the end of its source. */
Lexer lexer_from(Span span);

/* `arena` is the one that holds the source. */
unsigned source_line(Arena *arena, Source *source, size_t offset);
Position source_position(Arena *arena, Source *source, size_t offset);

/* A line without its line end. Past the last line, it is empty and at the end. */
Extent source_line_extent(Arena *arena, Source *source, unsigned line);

/* The blanks that start the line of `offset`. */
const char *source_indentation(Arena *arena, Source *source, size_t offset);

/* The line end in use at `offset`. */
const char *source_line_end(Arena *arena, Source *source, size_t offset);

/* The text around `offset` that every inclusion skipped, or NULL if one compiled it. */
const Extent *source_inactive_at(Arena *arena, Source *source, size_t offset);

bool source_contains(const Source *source, const char *text);

/* Whether it is the interface of a C++ module. */
bool is_module_interface(const Source *source);

/* Tells whether a file still holds the text that was checked. */
uint64_t source_digest(Source *source);

Place place_of(Arena *arena, Span span);
Place place_copy(Arena *keep, Place place);
int place_compare(const Place *a, const Place *b);

#endif
