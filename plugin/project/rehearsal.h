/* Parses the project as it would be after some fixes, before any is written.
 *
 * An inferred annotation brings our header into files that never had it. That may clash with what
 * they declare, such as a `bool` of their own or a macro named `size`. */
#ifndef PROJECT_REHEARSAL_H
#define PROJECT_REHEARSAL_H

#include "project/run.h"

typedef struct {
    const char *path; /* real */
    const char *error;
} Breakage;

typedef VEC(Breakage) Breakages;

/* The files that the run could check, and that would no longer compile. */
Breakages rehearse(Arena *arena, const Run *run, const Diagnostics *fixes);

#endif
