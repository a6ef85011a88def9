/* Finds our markers in preprocessed text. */
#ifndef MODEL_MARKERS_H
#define MODEL_MARKERS_H

#include "model/source.h"

typedef struct {
    Extent extent; /* __annotate__(...), without the __attribute__ around it */
    bool is_annotation;
    const char *stub; /* its arguments, if it marks a stub; else NULL */
} Marker;

typedef VEC(Marker) Markers;

Markers markers_in(Arena *arena, const char *text, size_t size);

#endif
