/* Makes one call, counts its steps, and learns from what it compares. */
#include <check_op_params.h>
#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "fuzz/harness/harness.h"

/* In blocks. A call that uses up the first may go on for more, while the op has not spent too much
 * on that: a small one so that a hang is certain, and a larger one so that long paths are seen too.
 */
enum { USUAL_STEPS = 200000, HANG_STEPS = 50000000, STEPS_FOR_HANGS = 3 * HANG_STEPS };
enum { LONG_STEPS = 10000000, STEPS_FOR_LONG_CALLS = 3 * LONG_STEPS, MODEST_CALL = 64 };

/* Where a hang is known to happen. */
enum { SHORT_HANG_STEPS = 4 * USUAL_STEPS };

__thread bool cop_fuzz_is_calling;

static Harness *const harness = &cop_fuzz_harness;

void cop_fuzz_note(Stop stop)
{
    CallOutcome *outcome = harness->outcome;
    if (outcome->stop.end != ENDED_WELL)
        return;
    if (harness->untyped && (stop.end == ENDED_NULL || stop.end == ENDED_SIGNAL))
        stop = (Stop){.end = ENDED_UNMADE, .block = harness->untyped - 1};
    if (harness->is_refused && stop.end == ENDED_SIGNAL && stop.detail == SIGABRT)
        stop = (Stop){.end = ENDED_REFUSED};
    stop.is_huge = outcome->stop.is_huge;
    stop.is_slow = harness->is_slow;
    stop.follows_cut = harness->has_cut_short;
    outcome->stop = stop;
    if (!harness->board->wants_frames)
        return;
    bool was_calling = cop_fuzz_is_calling;
    cop_fuzz_is_calling = false;
    void *frames[MOST_FRAMES];
    outcome->frame_count = (size_t)backtrace(frames, MOST_FRAMES);
    for (size_t i = 0; i < outcome->frame_count; i++)
        outcome->frames[i] = (uintptr_t)frames[i];
    cop_fuzz_is_calling = was_calling;
}

void cop_fuzz_give_up(void)
{
    _exit(0);
}

void cop_fuzz_stop(Stop stop)
{
    cop_fuzz_note(stop);
    if (!cop_fuzz_is_calling)
        cop_fuzz_give_up();
    siglongjmp(harness->back, 1);
}

/* The refusal may be of a call that the op makes, even of itself, so the op goes on. */
static void on_refusal(const cop_error *error, void *unused)
{
    (void)unused;
    harness->is_refused |= cop_fuzz_is_calling && strcmp(error->op, harness->op.name) == 0;
    harness->refuser = error->op;
}

/* The first call may have tables to build. */
static int64_t spare_steps_for(uint64_t magnitude)
{
    const Board *board = harness->board;
    const uint64_t *spent = board->tally.long_steps;
    bool is_small = magnitude <= SMALL_CALL;
    if (board->wants_frames || (!harness->has_called && magnitude <= HUGE_CALL))
        return HANG_STEPS;
    if (!board->is_search)
        return board->wants_hang ? SHORT_HANG_STEPS : board->wants_patience ? HANG_STEPS : 0;
    if (is_small)
        return spent[is_small] < STEPS_FOR_HANGS ? HANG_STEPS : 0;
    return magnitude <= MODEST_CALL && spent[is_small] < STEPS_FOR_LONG_CALLS ? LONG_STEPS : 0;
}

static void make_call(void)
{
    Board *board = harness->board;
    CallOutcome *outcome = harness->outcome;
    harness->stack = (uintptr_t)__builtin_frame_address(0);
    if (!sigsetjmp(harness->back, 0)) {
        cop_fuzz_is_calling = board->is_in_call = true;
        void *arguments = cop_fuzz_arguments(&harness->op, board->call.values, cop_fuzz_allocate);
        board->dictionary.comparison_count = 0;
        if (!arguments)
            cop_fuzz_stop((Stop){.end = ENDED_UNBUILT, .detail = 1});
        outcome->result = harness->op.call(arguments);
        outcome->has_returned = true;
    }
    cop_fuzz_is_calling = board->is_in_call = false;
}

static void call_once(uint64_t magnitude)
{
    CallOutcome *outcome = harness->outcome;
    Stop *stop = &outcome->stop;
    int64_t spare = spare_steps_for(magnitude);
    bool is_small = magnitude <= SMALL_CALL;
    memset(outcome, 0, offsetof(CallOutcome, frames));
    outcome->frame_count = 0;
    stop->is_huge = magnitude > HUGE_CALL;
    harness->untyped = harness->seconds = 0;
    harness->is_slow = harness->is_refused = false;
    harness->refuser = NULL;
    harness->steps_left = USUAL_STEPS;
    harness->spare_steps = spare;
    cop_fuzz_reset_memory();
    cop_set_error_handler(on_refusal, NULL);
    make_call();
    if (stop->end == ENDED_HANG && !(is_small && spare > 0))
        stop->end = ENDED_EARLY;
    if (stop->end == ENDED_WELL && harness->is_refused)
        stop->end = ENDED_REFUSED;
    if (harness->is_slow)
        harness->board->tally.long_steps[is_small] +=
            stop->end == ENDED_HANG ? STEPS_FOR_HANGS : (uint64_t)(spare - harness->steps_left);
    harness->has_called |= stop->end != ENDED_REFUSED && stop->end != ENDED_UNBUILT;
    harness->has_cut_short |= !outcome->has_returned && stop->end != ENDED_UNBUILT;
}

/* A fault counts only if it does not hang on our guess at what no layout shows. */
static void try_other_guess(uint64_t magnitude)
{
    CallOutcome first = *harness->outcome;
    int64_t *guess = &harness->board->call.values[harness->op.guess];
    *guess = !*guess;
    call_once(magnitude);
    *guess = !*guess;
    if (!is_fault(harness->outcome->stop.end) && harness->outcome->stop.end != ENDED_REFUSED)
        first.stop.end = ENDED_GUESSED;
    *harness->outcome = first;
}

void cop_fuzz_run(void)
{
    uint64_t magnitude = cop_fuzz_magnitude(&harness->op, harness->board->call.values);
    harness->is_watching = harness->board->gates[0] != 0;
    call_once(magnitude);
    if (is_fault(harness->outcome->stop.end) && harness->op.guess >= 0)
        try_other_guess(magnitude);
}

HOOK(void, __wrap___sanitizer_cov_trace_pc, void)
{
    if (!cop_fuzz_is_calling)
        return;
    harness->blocks[1] = harness->blocks[0];
    harness->blocks[0] = CALLER;
    harness->access = 0;
    for (size_t i = 0; harness->is_watching && i < MOST_GATES; i++)
        harness->outcome->has_passed[i] |= harness->board->gates[i] == harness->blocks[0];
    harness->steps_left--;
    if (harness->steps_left >= 0)
        return;
    if (harness->is_slow || harness->spare_steps == 0)
        cop_fuzz_stop((Stop){.end = ENDED_HANG});
    harness->is_slow = true;
    harness->steps_left = harness->spare_steps;
}

/* ---- Comparisons ---------------------------------------------------------------------------- */

static void compare(int64_t left, int64_t right)
{
    if (!cop_fuzz_is_calling || harness->is_refused)
        return;
    Dictionary *learnt = &harness->board->dictionary;
    int64_t *sides = learnt->comparisons[learnt->comparison_count++ % RECENT_COMPARISONS];
    sides[0] = left;
    sides[1] = right;
}

/* Small numbers are tried in any case. */
static void learn(int64_t constant)
{
    static int64_t lately[256];
    int64_t *seen = &lately[(uint64_t)constant % 251];
    if (!cop_fuzz_is_calling || (constant >= -1 && constant <= 1) || *seen == constant)
        return;
    *seen = constant;
    Dictionary *learnt = &harness->board->dictionary;
    for (size_t i = 0; i < learnt->constant_count; i++) {
        if (learnt->constants[i] == constant)
            return;
    }
    if (learnt->constant_count < MOST_LEARNT)
        learnt->constants[learnt->constant_count++] = constant;
}

#define COMPARISONS(bytes, T)                                                                      \
    HOOK(void, __wrap___sanitizer_cov_trace_cmp##bytes, T left, T right)                           \
    {                                                                                              \
        compare(left, right);                                                                      \
    }                                                                                              \
    HOOK(void, __wrap___sanitizer_cov_trace_const_cmp##bytes, T constant, T other)                 \
    {                                                                                              \
        compare(constant, other);                                                                  \
        learn(constant);                                                                           \
    }

COMPARISONS(1, uint8_t)
COMPARISONS(2, int16_t)
COMPARISONS(4, int32_t)
COMPARISONS(8, int64_t)

/* `cases` has their count and their width, and then each. */
HOOK(void, __wrap___sanitizer_cov_trace_switch, int64_t value, const int64_t *cases)
{
    static uint64_t turn;
    if (cases[0] == 0)
        return;
    int64_t some = cases[2 + turn++ % (uint64_t)cases[0]];
    compare(some, value);
    learn(some);
}
