/* Checks what a compiler has preprocessed, and splices guards into that text. */
#ifndef LAUNCHER_GUARD_H
#define LAUNCHER_GUARD_H

#include "findings/diagnostic.h"
#include "launcher/arguments.h"

typedef struct {
    Findings findings;
    bool is_changed; /* `text` has guards that the source lacks */
    Text text;
} Guarded;

/* Whether the text has an annotation or a stub. If not, there is nothing to do. */
bool needs_checking(Arena *arena, const Text *preprocessed);

Guarded guard_preprocessed(Arena *arena, const Invocation *invocation, const Input *input,
                           const Text *preprocessed);

#endif
