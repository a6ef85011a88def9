/* What check, fuzz, infer, inject and list share: their start, and their summary. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/options.h"
#include "project/baseline.h"
#include "project/rewrite.h"
#include "project/run.h"

typedef struct {
    Options options;
    Baseline baseline; /* empty unless one is given */
    Run *run;          /* NULL after an error in the options, which has been printed */
    size_t new_ops;    /* that the command has made, beside those that the run found */
    const char *next;  /* what the user is to do now, or NULL */
} Session;

/* Reads the command line, and plans the run. The second makes its first pass too. */
Session session_plan(Arena *arena, const char *command, const Strings *arguments, Route route);
Session session_open(Arena *arena, const char *command, const Strings *arguments, Route route);

/* Prints the failures and the summary, which may end with `extra`; frees the run; and returns the
 * exit status. */
int session_close(Session *session, const char *extra);

/* The same after the report, in the format that was asked for and without what the baseline has. */
int session_close_reporting(Arena *arena, Session *session, Strings extras);

/* Applies the fixes, or with --diff prints them as a patch; then prints the run's diagnostics. */
Rewrite session_rewrite(Arena *arena, Session *session, const Diagnostics *fixes);
int session_close_rewritten(Arena *arena, Session *session, const Rewrite *done, const char *extra);

#endif
