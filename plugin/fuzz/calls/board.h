/* The memory that the checker shares with a program that it has built, and so their protocol.
 *
 * The checker fills in a task and starts the program. For a search, the program makes calls under
 * libFuzzer until it has made enough. To serve, it waits for a byte on its standard input, makes
 * the call that is on the board, and sends a byte back. Whatever ends it, the board has what it
 * found and the call that it was making. */
#ifndef FUZZ_BOARD_H
#define FUZZ_BOARD_H

#include "fuzz/calls/generator.h"

#define BOARD_FILE "board"

enum {
    MOST_CRASHES = 24,
    MOST_FRAMES = 64,
    MOST_GATES = 8,
    MOST_SPECIMENS = 32,
    MOST_MISSING = 4096, /* functions and variables that nothing defines */
    SMALL_CALL = 8,      /* a magnitude up to which a call must not take long */
    HUGE_CALL = 4096     /* and one above which sums and products may overflow */
};

/* What nothing defines is given an address that is not mapped, and is told by that. */
#define MISSING_BASE UINT64_C(0x40000000)
#define MISSING_SPACING UINT64_C(0x10000)

typedef enum {
    ENDED_WELL,
    ENDED_UNBUILT, /* the call fails a condition; or, with a detail, is too large to lay out */
    ENDED_REFUSED,
    ENDED_EARLY,   /* it went beyond generous room, or was large and ran out of time or memory */
    ENDED_GUESSED, /* it fails or not, as the fields that no layout shows are set */

    /* The call needs what it cannot be given. */
    ENDED_UNMADE,      /* block */
    ENDED_HIDDEN,      /* block, detail: the slot */
    ENDED_MISSING,     /* detail: which of those that nothing defines */
    ENDED_UNSUPPORTED, /* an instruction that this processor lacks */

    /* The faults. */
    ENDED_OVERRUN,    /* block, is_write, detail: the element */
    ENDED_BAD_INDEX,  /* detail: the index; text: the array's type */
    ENDED_BAD_ACCESS, /* of memory that is not the caller's; is_write, text */
    ENDED_NULL,
    ENDED_DIVISION,
    ENDED_ASSERTION, /* text */
    ENDED_SIGNAL,    /* detail; text: the op whose guard has aborted, if one has */
    ENDED_EXIT,      /* detail */
    ENDED_HANG       /* detail: the seconds that it has waited, or 0 if it has run */
} CallEnd;

static inline bool is_fault(CallEnd end)
{
    return end >= ENDED_OVERRUN;
}

static inline bool is_lack(CallEnd end)
{
    return end >= ENDED_UNMADE && !is_fault(end);
}

/* How a call has ended. */
typedef struct {
    CallEnd end;
    int32_t block;
    bool is_write, is_huge;
    bool is_slow;     /* it took more than the usual steps */
    bool follows_cut; /* an earlier call was cut short, and may have left things half done */
    int64_t detail;
    uint64_t address; /* of the code */
    uint64_t gate;    /* of code that a call passes if it comes there, whether it fails or not */
    char text[160];
} Stop;

/* Each such call takes seconds, so few are made. */
static inline bool is_waiting(const Stop *stop)
{
    return stop->end == ENDED_HANG && stop->detail > 0;
}

typedef struct {
    Stop stop;
    int64_t result;
    bool has_returned, has_used_data, has_empty_data;
    bool has_passed[MOST_GATES];
    int64_t needs[MOST_GATES]; /* how many elements of the watched block were needed there */
    size_t width;              /* of the widest access to that block, or 0 */
    uint64_t frames[MOST_FRAMES];
    size_t frame_count;
} CallOutcome;

typedef struct {
    int64_t values[MOST_VARIABLES];
} Values;

typedef struct {
    Stop stop;
    Values call;
} Specimen;

/* The calls of a search, by how they have ended. */
typedef struct {
    uint64_t accepted, refused, unbuilt, oversized;
    uint64_t lacking, guessed, early; /* among those that were accepted */
    Stop lack;                        /* of the first that was lacking */
    uint64_t long_steps[2]; /* that were spent on slow calls: on larger ones, and on small ones */
    uint64_t unrepeated;    /* faults that their call does not have by itself */
} Tally;

typedef struct {
    /* The task. */
    int32_t op;
    bool is_search;
    uint64_t wanted;
    int64_t deadline;                    /* as time() gives it */
    int32_t node_count, condition_count; /* these take the place of the op's own */
    cop_fuzz_node nodes[MOST_NODES];
    int32_t conditions[MOST_CONDITIONS];

    /* The rest of the task, for each call that is served. */
    bool wants_frames;
    bool wants_hang;     /* it is known to happen, so less time is spent to be sure */
    bool wants_patience; /* the fault is known to take long */
    int32_t watched_block;
    uint64_t gates[MOST_GATES];

    Values call;
    CallOutcome outcome;
    bool has_started, is_in_call, is_done;
    int32_t unplain_block; /* 1 + one that needs a constructor; else 0 */

    /* What a search has found. It adds to what an earlier program has left. */
    Tally tally;
    Specimen crashes[MOST_CRASHES];
    size_t crash_count;
    Values working[MOST_SPECIMENS]; /* a sample */
    size_t working_count;           /* of which only so many are kept */
    Dictionary dictionary;
} Board;

/* Counts the call in hand, which has ended so, and keeps it if it shows something new. */
void cop_fuzz_post(Board *board, size_t variable_count, const Stop *stop);

#endif
