/* What `fuzz` links with an op, so that one process can make many calls that fail.
 *
 * The op is compiled to call the sanitizers' runtime at each access and each block, and the linker
 * sends those calls here first: see WRAPPED in running/build.c. A fault is thus seen before it does
 * any harm, and a long jump ends the call. Time is counted in blocks, so a seed gives the same
 * findings on any machine.
 *
 * harness.c does the board's task, run.c makes one call, accesses.c watches memory, and endings.c
 * the other ways in which a call may end. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include <setjmp.h>

#include "fuzz/calls/board.h"

#define CALLER ((uint64_t)(uintptr_t)__builtin_return_address(0))

/* Only the linker calls such a function, so its definition is its one declaration. */
#define HOOK(result, name, ...)                                                                    \
    result name(__VA_ARGS__);                                                                      \
    result name(__VA_ARGS__)

typedef struct {
    Board *board;
    cop_fuzz_op op;
    CallOutcome *outcome;
    sigjmp_buf back;
    int64_t steps_left, spare_steps; /* the second are given once the first run out */
    bool is_slow, is_refused;        /* the call in hand */
    bool has_called, has_cut_short;  /* in this process */
    uint64_t blocks[2];              /* the last that was entered, and the one before it */
    uint64_t access;                 /* the code of the last one in this block, or 0 */
    uint64_t stack;                  /* an address just above the op's frames */
    volatile int seconds;
    bool is_watching;    /* some gate is set */
    int32_t untyped;     /* 1 + an untyped block from which the call may have read a pointer */
    const char *refuser; /* another op that has refused a call of this one's, or NULL */
} Harness;

extern Harness cop_fuzz_harness;

/* Whether this thread is within a call. */
extern __thread bool cop_fuzz_is_calling __attribute__((tls_model("initial-exec")));

/* run.c: makes the board's call, and fills in its outcome. */
void cop_fuzz_run(void);

/* Notes how the call ends, unless that is known already. */
void cop_fuzz_note(Stop stop);

/* The same, and ends it. On another thread, it ends the program. */
_Noreturn void cop_fuzz_stop(Stop stop);

/* Ends the program, where the call has left it unfit for another. */
_Noreturn void cop_fuzz_give_up(void);

/* accesses.c. The first returns false if there is no room. */
bool cop_fuzz_open_memory(void);
void cop_fuzz_reset_memory(void);
char *cop_fuzz_allocate(int32_t block, BlockExtent extent);

/* Whether an access that is far from everything may have started from a pointer with no length. */
bool cop_fuzz_may_have_strayed(void);

/* What an access that is not allowed comes to. */
Stop cop_fuzz_stop_at(uintptr_t address, uint64_t code, bool is_write);

/* endings.c */
void cop_fuzz_catch_signals(void);

#endif
