/* Makes calls that a contract accepts, from the tables of check_op_params/fuzz.h.
 *
 * Random arguments would hardly ever be a grouped convolution. So a call is *varied*, by a change
 * to a variable or two, and then *repaired*: while a condition fails, a comparison in it is solved
 * for one of the other variables. What the tables cannot say is left to the guard.
 *
 * This folder is linked into the checker and into the user's program alike. So it uses nothing else
 * of ours, and each external name has our prefix. */
#ifndef FUZZ_GENERATOR_H
#define FUZZ_GENERATOR_H

#include <check_op_params/fuzz.h>
#include <stdbool.h>

enum { MOST_VARIABLES = 1024, MOST_BLOCKS = 256, MOST_NODES = 1 << 15, MOST_CONDITIONS = 2048 };

/* ---- formulas.c ----------------------------------------------------------------------------- */

typedef struct {
    enum { WORKED_OUT, NOT_KNOWN, UNDEFINED /* as after a division by zero */ } state;
    int64_t number;
} Worked;

/* Set the first two fields, and zero the rest. */
typedef struct {
    const cop_fuzz_op *op;
    const int64_t *values;
    int steps, read_count;
    int32_t read[24]; /* the first few variables that it has read */
} Working;

Worked cop_fuzz_work_out(Working *working, int32_t number);

/* `otherwise` if it cannot be worked out. */
int64_t cop_fuzz_number(const cop_fuzz_op *op, const int64_t *values, int32_t node,
                        int64_t otherwise);

/* Whether no condition is known to fail. */
bool cop_fuzz_meets(const cop_fuzz_op *op, const int64_t *values);

bool cop_fuzz_can_hold(const cop_fuzz_op *op, int32_t variable, int64_t value);

/* The greatest magnitude among the sizes and the integers that are part of the call. */
uint64_t cop_fuzz_magnitude(const cop_fuzz_op *op, const int64_t *values);

/* ---- repair.c ------------------------------------------------------------------------------- */

enum { MOST_LEARNT = 64, RECENT_COMPARISONS = 8 };

/* What runs of the op have compared. */
typedef struct {
    int64_t constants[MOST_LEARNT];
    size_t constant_count, comparison_count;
    int64_t comparisons[RECENT_COMPARISONS][2]; /* of the last run, in a ring */
} Dictionary;

/* Set the first three fields, and zero the rest. */
typedef struct {
    const cop_fuzz_op *op;
    const Dictionary *dictionary;
    uint64_t dice;
    int64_t values[MOST_VARIABLES];
    bool is_settled[MOST_VARIABLES]; /* a repair spares these as long as it can */
} Generator;

/* From 0 up to, but without, `sides`. */
uint32_t cop_fuzz_roll(Generator *generator, size_t sides);

/* Takes a call, with nothing settled. */
void cop_fuzz_take(Generator *generator, const int64_t *values);

/* Does nothing, and returns false, if the variable cannot have the value. */
bool cop_fuzz_settle(Generator *generator, int32_t variable, int64_t value);

/* Changes one variable so that a comparison has this truth. Returns false if none would do. */
bool cop_fuzz_turn(Generator *generator, const cop_fuzz_node *comparison, bool truth);

/* The same so that a node is at least as great as this, or nearer to that. */
bool cop_fuzz_raise(Generator *generator, int32_t node, int64_t least);

/* Returns whether the call meets the conditions in the end. */
bool cop_fuzz_repair(Generator *generator);

/* ---- variation.c ---------------------------------------------------------------------------- */

/* These leave the call to be repaired. */
void cop_fuzz_invent(Generator *generator);
void cop_fuzz_vary(Generator *generator);
void cop_fuzz_vary_one(Generator *generator, int32_t number);

/* Changes a variable to suit one of the last comparisons of a run, which are those that turned it
 * away if any did. Returns false if none has such a value. */
bool cop_fuzz_follow_comparison(Generator *generator);

/* Takes any bytes for a call, and repairs it. */
bool cop_fuzz_decode(Generator *generator, const uint8_t *data, size_t size);

/* Puts another call in the place of those bytes, and returns its size. */
size_t cop_fuzz_next(Generator *generator, uint8_t *data, size_t size, size_t room);

/* ---- arguments.c ---------------------------------------------------------------------------- */

enum { LARGEST_BLOCK = 1 << 20 }; /* in bytes */

typedef struct {
    int64_t count; /* of elements, or of bytes if those are narrower; INT64_MAX if not known */
    size_t size;
    bool is_exact, is_real;
} BlockExtent;

BlockExtent cop_fuzz_extent(const cop_fuzz_op *op, const int64_t *values, int32_t number);

/* The real that an element of a tensor's data is, if its dtype is one of reals. */
double cop_fuzz_datum(int64_t value);

/* The bits of a real of this many bytes, which is at most 8. */
uint64_t cop_fuzz_real_bits(double real, size_t size);

/* Gives a block's memory, which need not be zeroed. */
typedef char *Allocator(int32_t block, BlockExtent extent);

/* Returns block 0, or NULL if a block would be larger than LARGEST_BLOCK. */
void *cop_fuzz_arguments(const cop_fuzz_op *op, const int64_t *values, Allocator *allocate);

#endif
