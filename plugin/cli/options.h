/* The options of check, fuzz, infer, inject and list. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdio.h>

#include "fuzz/campaign.h"
#include "project/options.h"

typedef struct {
    const char *problem; /* why the command line is wrong, else NULL */
    const char *command;
    RunOptions run;
    FuzzOptions fuzz;
    bool fix, diff, is_verbose;
    const char *baseline, *new_baseline; /* paths, or NULL */
    void (*write_report)(FILE *stream, const Findings *findings);
} Options;

Options options_parse(Arena *arena, const char *command, const Strings *arguments);

#endif
