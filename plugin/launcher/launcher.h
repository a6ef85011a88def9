/* The compiler launcher. It runs the user's own command, word for word, once. All that differs is
 * what the compiler reads: each op's brace is followed by its stub, on the same line.
 *
 * On the way there it asks the compiler what it would compile (jobs.h), checks each source as that
 * compiler preprocesses it (review.h), finds where each body's brace is written (braces.h), and
 * writes copies with the stubs (splice.h), which the compiler sees under the old names (overlay.h).
 */
#ifndef LAUNCHER_LAUNCHER_H
#define LAUNCHER_LAUNCHER_H

#include "findings/diagnostic.h"

/* `show` prints what the launcher has to say. Returns the exit status, unless this process becomes
 * the compiler. */
int launch(Arena *arena, const Strings *command, void (*show)(const Findings *findings));

#endif
