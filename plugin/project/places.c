#include "project/places.h"

const char *key_of_place(Arena *arena, const Place *place)
{
    return format_string(arena, "%s\n%zu\n", place->path ? place->path : "", place->begin.offset);
}

const char *key_of_span(Arena *arena, Span span)
{
    return key_of_place(arena, &(Place){.path = span.source ? span.source->path : NULL,
                                        .begin.offset = span.begin});
}
