/* Calls near the crashes of one cause, and how each has ended. */
#ifndef FUZZ_SAMPLES_H
#define FUZZ_SAMPLES_H

#include "analysis/remedies/table.h"
#include "fuzz/mending/mending.h"

/* A call that has this fault, or that returns. */
typedef struct {
    int64_t *values;
    bool fails, has_come; /* to the faulting code */
    bool has_used_data, has_empty_data;
    bool is_urgent; /* some clauses have misjudged it */
    int64_t result, needs[MOST_GATES];
} Sample;

typedef struct {
    Blueprint *blueprint;
    Runner *runner;
    const Cause *cause;
    const Stop *fault;
    Arena arena;
    Generator generator;
    cop_fuzz_op tables; /* that each sample meets */
    time_t deadline;    /* for an op whose calls are slow */

    VEC(Sample) samples;
    VEC(int64_t *) passers; /* calls that pass the assertion, and have a later fault */
    Map seen;
    bool is_relevant[MOST_VARIABLES];
    size_t gate_count, failures[MOST_GATES];
    bool can_be_safe[MOST_GATES];

    /* What the calls that come to the faulting code return, if that is always the same. */
    enum { SUCCESS_UNKNOWN, SUCCESS_KNOWN, SUCCESS_VARIES } success;
    int64_t success_result;
} Sampling;

/* Takes the first samples. Close it with arena_free. */
void open_sampling(Sampling *sampling);

/* Makes about so many more calls, which meet `tables` too. */
void add_samples(Sampling *sampling, const cop_fuzz_op *tables, size_t calls);

/* Makes calls far from the crashes, each of which differs in one number from one that works. Where
 * few calls work, those near a crash are all too small to show why. */
void walk_among_working(Sampling *sampling);

/* Looks for more variables that bear on the fault in a call like this. */
void widen_relevance(Sampling *sampling, const int64_t *values);

/* A call is idle if it passes the faulting code by, and either fails by itself or has no data to
 * work on. If `is_lenient`, any empty data or negative count will do for that. */
RowLabel label_of(const Sampling *sampling, const Sample *sample, bool is_lenient);

/* tabulation.c: the table of the samples, in the arena. */
Table *table_of(Arena *arena, const Sampling *sampling, bool is_lenient);

#endif
