/* What a run is asked to do. */
#ifndef PROJECT_OPTIONS_H
#define PROJECT_OPTIONS_H

#include "rules/rules.h"

typedef struct {
    Route route;
    Strings paths, flags, query_globs;
    bool has_flags; /* `--` was given */
    const char *build_folder;
    size_t threads; /* 0: one per core */
    bool warnings_as_errors;
    RuleLevels levels, default_levels; /* as in Settings */
    InferenceSettings inference;
    bool tightens; /* as in Settings */
    const Map
        *tightenings;     /* by op. If set, a pass gives the edits for these, and checks nothing */
    bool lists_contracts; /* the list of ops keeps each parameter and clause */
    bool shows_progress;  /* on standard error */
} RunOptions;

#endif
