/* The faults that a search has found, each with its smallest call and its place in the source. */
#ifndef FUZZ_CRASHES_H
#define FUZZ_CRASHES_H

#include "fuzz/running/runner.h"

typedef struct {
    const char *path, *function;
    unsigned line, column;
} StackFrame;

typedef VEC(StackFrame) StackFrames;

typedef struct {
    Stop stop;
    int64_t *found, *values; /* the call as it was found, and at its smallest */
    bool *is_relevant;       /* for each variable: another value would avoid the fault */
    StackFrames frames;      /* from the op's own inwards; there may be none */
} Crash;

typedef VEC(Crash *) Crashes;

/* Of the runner's last search, in its arena. Those of huge calls come last. One of `settled`
 * stands for any with its fault, which is then not shrunk anew. */
Crashes crashes_of(Runner *runner, const Crashes *settled);

/* Whether one clause may be expected to mend both. */
bool have_one_cause(const Stop *one, const Stop *other);

/* Marks the variables of a call on which it hangs whether the call has this fault. */
void mark_relevant(Runner *runner, const Stop *fault, const int64_t *values, bool *is_relevant);

/* frames.c: those of the user's code. */
StackFrames frames_of(Runner *runner, const CallOutcome *outcome);

#endif
