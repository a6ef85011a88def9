/* The options of check, inject and list. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdio.h>

#include "findings/config.h"

typedef struct {
    const char *problem; /* why the command line is wrong, else NULL */
    Strings paths, flags, query_globs;
    bool has_flags; /* `--` was given */
    const char *build_folder;
    size_t threads; /* 0: one per core */
    bool fix, diff, warnings_as_errors;
    RuleLevels levels;
    void (*write_report)(FILE *stream, const Findings *findings);
} Options;

Options options_parse(Arena *arena, const char *command, const Strings *arguments);

#endif
