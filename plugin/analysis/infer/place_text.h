/* Spells what is at an address as a C expression. */
#ifndef ANALYSIS_PLACE_TEXT_H
#define ANALYSIS_PLACE_TEXT_H

#include "analysis/symbolic/symbolic.h"

/* Each function returns NULL for what cannot be spelt. */
typedef struct {
    Arena *arena;
    void *context;
    const char *(*value)(void *context, const Symbolic *value);
    const char *(*step)(void *context, const Symbolic *address); /* a field's name, or an index */
} PlaceWriter;

/* NULL if some part cannot be spelt. */
const char *place_text(const PlaceWriter *writer, const Symbolic *address);

#endif
