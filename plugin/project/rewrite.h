/* Applies fixes to the user's files. */
#ifndef PROJECT_REWRITE_H
#define PROJECT_REWRITE_H

#include <stdio.h>

#include "project/run.h"

typedef struct {
    size_t files;
    Diagnostics fixed;
    Strings failures;
    const char *patch_folder; /* the current one, or the nearest above that holds every file */
} Rewrite;

/* If `patch` is a stream, prints a patch there instead. A file that could not be checked, is
 * outside the project, or would not compile with inferred annotations, is left alone. Of the rest,
 * all are changed or none. */
Rewrite rewrite(Arena *arena, const Run *run, const Diagnostics *diagnostics, FILE *patch);

#endif
