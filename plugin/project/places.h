/* Places as keys of maps, which outlive their units. */
#ifndef PROJECT_PLACES_H
#define PROJECT_PLACES_H

#include "findings/diagnostic.h"

const char *key_of_place(Arena *arena, const Place *place);

/* The same as for the span's place. */
const char *key_of_span(Arena *arena, Span span);

#endif
