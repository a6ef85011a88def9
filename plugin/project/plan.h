/* Which files a run checks, and with which commands. */
#ifndef PROJECT_PLAN_H
#define PROJECT_PLAN_H

#include "cli/options.h"
#include "commands/database.h"
#include "findings/config_cache.h"

typedef struct {
    const char *path;         /* absolute */
    const Database *database; /* or NULL */
} Job;

typedef VEC(Job) Jobs;

typedef struct {
    Jobs jobs;
    Jobs headers; /* annotated ones in the folders, to check if no job includes them */
    Strings failures;
} Plan;

Plan plan_run(Arena *arena, const Options *options, Configs *configs);

Commands job_commands(Arena *arena, const Job *job, const Options *options);

#endif
