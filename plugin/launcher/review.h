/* Checks what a compiler has preprocessed, and says which bodies need which stubs. */
#ifndef LAUNCHER_REVIEW_H
#define LAUNCHER_REVIEW_H

#include "findings/diagnostic.h"
#include "launcher/jobs.h"
#include "launcher/overlay.h"

/* An op that needs a stub. */
typedef struct {
    const char *op;
    const char *arguments; /* of the stub, with none of the user's macros */
    size_t open, close;    /* where its body's braces are in the preprocessed text */
    bool needs_block;      /* the body opens with something that must come first in a block */
} OpenBody;

typedef struct {
    const CompileJob *job;
    UserFile *source;
    Text text; /* preprocessed, with markers */

    Findings findings;
    bool is_doubtful;     /* Clang found errors too, so the compiler may refuse the file anyway */
    const char *profile;  /* COP_PROFILE, or "" */
    VEC(OpenBody) bodies; /* in the order of the text */
} Review;

/* Fills in a review of which the fields down to `text` are set. `command` is the user's, and
 * `target` the compiler's. */
void review_job(Arena *arena, Review *review, const Strings *command, const char *target);

/* Records that the job's ops cannot be guarded here, and names the routes that can. */
PRINTF(3, 4) void review_fail(Arena *arena, Review *review, const char *format, ...);

#endif
