/* Names each finding in a way that survives edits elsewhere in its file.
 *
 * A fingerprint is made of the file's path, the rule, the op and the parameter; for a finding that
 * those do not place, of its line without blanks too; and of how many like it come before it. The
 * message is left out, so that it can be reworded. Users store fingerprints: never change them. */
#ifndef PROJECT_FINGERPRINT_H
#define PROJECT_FINGERPRINT_H

#include "findings/diagnostic.h"

/* The nearest folder at or above the current one that holds `.git`, or else the current one. */
const char *repository_root(Arena *arena);

/* From the root, if it lies below that. */
const char *path_in_repository(const char *root, const char *path);

/* Sets the fingerprint of each. They must be sorted. */
void add_fingerprints(Arena *arena, const Diagnostics *diagnostics);

#endif
