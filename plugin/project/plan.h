/* Which files a run checks, and with which commands. */
#ifndef PROJECT_PLAN_H
#define PROJECT_PLAN_H

#include "commands/database.h"
#include "findings/config_cache.h"
#include "project/options.h"

typedef struct {
    const char *path, *real_path; /* absolute */
    const Database *database;     /* or NULL */
    bool is_incidental;           /* a header that was only met in a folder */
    bool is_for_fragments;        /* it is read only for the planned files that it includes */
} Job;

typedef VEC(Job) Jobs;

/* Why a file is left out on purpose. */
typedef enum { SKIP_EXCLUDED, SKIP_OTHER_LANGUAGE, SKIP_DIALECT, SKIP_REASONS } SkipReason;

typedef struct {
    Jobs jobs;
    Strings failures;
    size_t skipped[SKIP_REASONS];
    Strings unread; /* files in assembly or a dialect, that were met in a folder */
} RunPlan;

RunPlan plan_run(Arena *arena, const RunOptions *options, Configs *configs);

/* The sources in a folder, and if `is_deep` below it, up to a limit, as jobs for fragments. */
Jobs sources_below(Arena *arena, const char *folder, bool is_deep, const Database *database,
                   Configs *configs);

/* The real paths that count as the project: where the run starts, and what it checks. */
Strings project_roots(Arena *arena, const RunPlan *plan, const RunOptions *options);

Commands job_commands(Arena *arena, const Job *job, const RunOptions *options);

#endif
