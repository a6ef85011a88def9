/* Has a built program call one of its ops: see calls/board.h. One thread uses it at a time, and
 * rests it before another does. */
#ifndef FUZZ_RUNNER_H
#define FUZZ_RUNNER_H

#include <sys/types.h>

#include "fuzz/calls/board.h"
#include "support/text.h"

enum { USUAL_CALLS = 10000 };

typedef struct {
    Arena arena;
    const char *program, *folder;
    const char *problem; /* why it cannot run, else NULL */
    Board *board;
    cop_fuzz_op op;
    pid_t child; /* that serves, or 0 */
    int line;
} Runner;

/* `number` is the op's among those of the program. */
void runner_open(Runner *runner, const char *program, size_t number);
void runner_close(Runner *runner);

/* Frees all but the arena, once there are no more calls to make. */
void runner_drop_board(Runner *runner);

/* Ends the program that serves. */
void runner_rest(Runner *runner);

/* Makes so many accepted calls that meet these tables, and leaves what it finds on the board. */
void runner_search(Runner *runner, const cop_fuzz_op *tables, uint64_t calls, uint64_t seed);

/* Says what to follow in the calls that are made from now on: the places of these faults, which are
 * of one kind. There may be none. */
void runner_watch(Runner *runner, const Stop *const *faults, size_t count);

/* Makes one call, after a search. The outcome lasts until the next. */
const CallOutcome *runner_call(Runner *runner, const int64_t *values);

#endif
