/* Checks the planned files, on threads. */
#ifndef PROJECT_RUN_H
#define PROJECT_RUN_H

#include "analysis/flow/library.h"
#include "project/fragments.h"
#include "project/project.h"

typedef struct {
    RunOptions options;
    Configs configs;
    Toolchain toolchain;
    RunPlan plan;
    Schedule schedule;

    /* Texts to read in the place of those on the disk: all by their real paths, and those of them
     * that other files may include. */
    Map new_texts;
    Buffers new_includes;
    bool is_strict; /* as in a ParseRequest */

    /* The result of the last pass. */
    Project project;
    size_t files; /* that were to be checked, without the skipped ones */
    size_t skipped[SKIP_REASONS];
    Map failed; /* why a file could not be checked, by its real path */
    Library library;
    Jobs postponed; /* until the library has the functions of every file */
    Map postponed_paths;
    Map included; /* those of the fragments that some unit has included */
} Run;

/* Plans the run. */
Run *run_open(Arena *arena, const RunOptions *options);
void run_pass(Run *run);
void run_close(Run *run);

/* How many the options allow for so many jobs. */
size_t count_threads(const RunOptions *options, size_t jobs);

#endif
