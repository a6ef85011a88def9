/* Learns what a command compiles from the compiler itself. Under -###, GCC and Clang print the
 * programs that they would run, with every option in one spelling and each input in a job of its
 * own. So the user's command is never taken apart. */
#ifndef LAUNCHER_JOBS_H
#define LAUNCHER_JOBS_H

#include "commands/language.h"

/* The compiling of one source in C, C++ or a dialect of them. */
typedef struct {
    const char *source; /* as the command names it */
    const Language *language;
    const char *program;     /* the compiler proper */
    bool has_wrapper;        /* the driver has another program run that, as under -wrapper */
    bool preprocesses_apart; /* a later job compiles what this one makes */
    bool is_preprocessed;    /* the source is */
    bool hides_warnings, warnings_are_errors, converts_charset;
    bool loads_precompiled_header,
        trusts_precompiled_header; /* Clang's, and without validating it */
    Strings command; /* the compiler proper, without its action and without whatever writes files */
} CompileJob;

typedef struct {
    bool is_understood;
    Strings compiler; /* with the programs that run it, but for caches */
    const char *target;
    VEC(CompileJob) jobs;
    bool only_preprocesses; /* as under -E; there are no jobs then */
    Strings results;        /* the files that it is to make */
} CompilePlan;

CompilePlan ask_for_jobs(Arena *arena, const Strings *command);

/* The command without the caches that may have a server or another machine compile, which would see
 * no overlay, and might keep our environment. */
Strings without_servers(Arena *arena, const Strings *command);

/* The part of that which reads the answer. */
void read_jobs(Arena *arena, const char *answer, const Strings *wrappers, CompilePlan *plan);

/* The job's command with an action. Under -E, our macros leave their markers. */
Strings job_command(Arena *arena, const CompileJob *job, const char *action);

#endif
