/* What a run is asked to do. */
#ifndef PROJECT_OPTIONS_H
#define PROJECT_OPTIONS_H

#include "libclang/parse.h"
#include "rules/rules.h"

/* Gives a unit's findings in the place of the rules. It is called on any thread, and its units are
 * parsed in full. */
typedef struct {
    Findings (*visit)(void *context, Unit *unit, const Settings *settings,
                      const ParseRequest *request);
    void *context;
} Visitor;

typedef struct {
    Route route;
    Strings paths, flags, query_globs;
    Strings extra_files; /* beside the paths, or beside the whole database */
    bool has_flags;      /* `--` was given */
    const char *build_folder;
    size_t threads; /* 0: one per core */
    bool warnings_as_errors;
    RuleLevels levels, default_levels; /* as in Settings */
    InferenceSettings inference;
    bool tightens; /* as in Settings */
    const Map
        *tightenings;     /* by op. If set, a pass gives the edits for these, and checks nothing */
    Visitor visitor;      /* may be zeroed */
    bool lists_contracts; /* the list of ops keeps each parameter and clause */
    bool shows_progress;  /* on standard error */
} RunOptions;

#endif
