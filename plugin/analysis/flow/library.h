/* The routines of many units, so that calls can be followed from one file into another. */
#ifndef ANALYSIS_LIBRARY_H
#define ANALYSIS_LIBRARY_H

#include "analysis/flow/routine.h"

/* A zeroed one is empty. While nothing is added, any number of threads may read it. */
typedef struct Library {
    Arena arena;
    VEC(Arena) units;
    Map externals;
} Library;

/* What a unit adds: its external functions, and all that they call in it. */
typedef struct {
    Arena arena;
    VEC(const Routine *) externals;
} Exports;

Exports exports_of(Unit *unit);

/* Takes their memory. */
void library_add(Library *library, const Exports *exports);

/* NULL if no unit defines it, or if two give it different bodies. */
const Routine *library_find(const Library *library, const char *key);

/* Every body that the units give it. */
typedef VEC(const Routine *) Routines;
Routines library_bodies(const Library *library, const char *key);

void library_free(Library *library);

#endif
