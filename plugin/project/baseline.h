/* The findings that a team has accepted for now, as a file. docs/ci.md gives its format. */
#ifndef PROJECT_BASELINE_H
#define PROJECT_BASELINE_H

#include "findings/diagnostic.h"
#include "support/file.h"
#include "support/map.h"

typedef struct {
    const char *problem; /* why it cannot be used, else NULL */
    bool is_newer;       /* than this release can read */
    Map fingerprints;
} Baseline;

Baseline baseline_parse(Arena *arena, const char *text, size_t size);
Baseline baseline_read(Arena *arena, const char *path);

/* Why writing a baseline there would lose something else, or NULL. */
const char *why_not_replaceable(Arena *arena, const char *path);

/* Records each finding that a baseline may hide. The result holds those, or a problem. */
Baseline baseline_write(Arena *arena, const char *path, const Diagnostics *diagnostics);

typedef struct {
    size_t hidden;    /* findings */
    size_t unmatched; /* entries */
} Hiding;

/* Removes what it knows, but for errors that leave an op unguarded. */
Hiding baseline_hide(const Baseline *baseline, Diagnostics *diagnostics);

#endif
