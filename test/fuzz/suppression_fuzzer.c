/* Suppression comments, and the lines and columns that they rest on. */
#include "findings/suppress.h"
#include "fuzz.h"

static void fuzz(Arena *arena, Source *source)
{
    for (size_t offset = 0; source->size > 0 && offset <= source->size;
         offset += 1 + source->size / 8) {
        REQUIRE(!is_suppressed(arena, source, offset, "op-params-arity") ||
                source_contains(source, SUPPRESS_WORD));
        Position position = source_position(arena, source, offset);
        Extent line = source_line_extent(arena, source, position.line);
        REQUIRE(position.utf16_column <= position.column && line.begin <= line.end &&
                line.end <= source->size);
    }
}
