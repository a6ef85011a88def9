/* Checks the planned files, on threads. */
#ifndef PROJECT_RUN_H
#define PROJECT_RUN_H

#include "commands/toolchain.h"
#include "project/plan.h"
#include "project/project.h"

typedef struct {
    Options options;
    Route route;
    Configs configs;
    Toolchain toolchain;
    Plan plan;

    /* The result of the last pass. */
    Project project;
    size_t files;
    Map failed; /* the real paths of files that could not be checked */
} Run;

/* Parses the command line and plans the run. Returns NULL after a usage error, which it prints. */
Run *run_open(Arena *arena, const char *command, const Strings *arguments, Route route);

void run_pass(Run *run);

/* Prints the failures and the summary, which may end with `extra`; frees the run; and returns the
 * exit status. */
int run_close(Run *run, const char *extra);

#endif
