/* What check, inject and list share: their start, and their summary. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/options.h"
#include "project/run.h"

typedef struct {
    Options options;
    Run *run; /* NULL after a usage error, which has been printed */
} Session;

/* Reads the command line, and makes the run's first pass. */
Session session_open(Arena *arena, const char *command, const Strings *arguments, Route route);

/* Prints the failures and the summary, which may end with `extra`; frees the run; and returns the
 * exit status. */
int session_close(Session *session, const char *extra);

#endif
