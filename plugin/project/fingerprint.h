/* Names each finding in a way that survives edits elsewhere in its file.
 *
 * A fingerprint is made of the file's path, the rule, the op and the parameter; for a finding that
 * those do not place, of its line without blanks too; and of how many like it come before it. The
 * message is left out, so that it can be reworded. Users store fingerprints: never change them. */
#ifndef PROJECT_FINGERPRINT_H
#define PROJECT_FINGERPRINT_H

#include "findings/diagnostic.h"

/* FNV-1a, since hash_bytes differs between machines and may change. */
uint64_t lasting_hash(const char *text);

/* Sets the fingerprint of each. They must be sorted. */
void add_fingerprints(Arena *arena, const Diagnostics *diagnostics);

#endif
