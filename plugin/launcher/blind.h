/* Finds ops by their text alone, for a compiler that does not say what it compiles. */
#ifndef LAUNCHER_BLIND_H
#define LAUNCHER_BLIND_H

#include "support/text.h"

/* Whether a source that the command names, or a header that it includes, does. */
bool defines_op_without_stub(Arena *arena, const Strings *command);

/* The files that the command makes, if its options are those of cc. */
Strings likely_results(Arena *arena, const Strings *command);

#endif
