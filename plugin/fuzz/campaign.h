/* `fuzz` on all the files of a run.
 *
 * The files are read twice. The first time, a *survey* notes how each is compiled, what the makers
 * are, and which unit is to run each op, since several may define it. The second time, each unit
 * builds one program for its ops, and runs them: see unit_run.c. */
#ifndef FUZZ_CAMPAIGN_H
#define FUZZ_CAMPAIGN_H

#include "fuzz/running/runner.h"
#include "project/run.h"

typedef struct {
    Strings ops; /* globs; with none, all are run */
    uint64_t calls, seed;
    const char *save; /* a folder, or NULL */
} FuzzOptions;

/* As run_pass, but that the findings are those of calls. */
void fuzz_pass(Run *run, const FuzzOptions *options);

#endif
