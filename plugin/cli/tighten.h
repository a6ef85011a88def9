/* What `--tighten` does once a pass has worked out the amendments. */
#ifndef CLI_TIGHTEN_H
#define CLI_TIGHTEN_H

#include "cli/session.h"

typedef struct {
    Rewrite done;
    Strings cautions;
    const char *summary;
} Tightened;

/* Writes them, or with `--diff` prints them. It leaves the run's result meaningless until the next
 * pass, after which `restore_messages` puts back what the user is still to be told. */
Tightened tighten(Arena *arena, Session *session, const Tightenings *tightenings);
void restore_messages(Session *session, const Tightened *tightened);

#endif
