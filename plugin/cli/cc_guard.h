/* Checks what a compiler has preprocessed, and splices guards into that text. */
#ifndef CLI_CC_GUARD_H
#define CLI_CC_GUARD_H

#include "cli/cc_arguments.h"
#include "core/diagnostic.h"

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
