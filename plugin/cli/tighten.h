/* What `--tighten` does once a pass has worked out the amendments. */
#ifndef CLI_TIGHTEN_H
#define CLI_TIGHTEN_H

#include "cli/session.h"

/* What has been done so far. A zeroed one is the start. */
typedef struct {
    Rewrite last;
    Map ops;
    Strings cautions, failures;
} Tightened;

/* Writes the amendments, or with `--diff` prints them. Returns whether any file changes. Unless
 * there are none, the run's result then means nothing until its next pass. */
bool tighten(Arena *arena, Session *session, const Tightenings *tightenings, Tightened *tightened);

/* Adds to the run's result what the user is still to be told, and returns words for the summary. */
const char *finish_tightening(Arena *arena, Session *session, const Tightened *tightened);

/* All of `--tighten --diff`. It closes the session, and returns the exit status. */
int print_tightening(Arena *arena, Session *session);

#endif
