/* How far an op reaches into its buffers, and the length that this suggests.
 *
 * No formula follows a pointer through four loops and a helper, but a run does. So the body is run
 * on small calls with endless buffers, and a length is fitted to what they reach:
 *
 *     rows  columns  reach
 *       2      3       6
 *       3      1       3        length = rows * columns
 *
 * A window may stop short of its input's end. So a length is one that no call goes beyond, and that
 * many meet exactly. That is no proof. By itself a length refuses only NULL and a negative count,
 * which infer_buffers.c sees to; but callers' arrays and the body are held to it. So where the runs
 * leave a doubt, there is no length. */
#ifndef INFER_REACHES_H
#define INFER_REACHES_H

#include "analysis/trials/trials.h"

/* The length that each buffer has in the runs. */
#define ENDLESS "1048576"

enum { MOST_MEASUREMENTS = 500 };

typedef struct {
    int64_t reach; /* -1 if it was not there */
    bool is_underrun;
} Reach;

/* A run that has succeeded. */
typedef struct {
    Call *call;
    InputSet relevant;
    Reach *reaches; /* by parameter */
} Measurement;

typedef struct {
    Trials *trials;
    VEC(Measurement) runs;
    Map seen;                        /* their calls */
    bool *is_written, *is_passed_on; /* by parameter, in any run */
} Reaches;

/* Its trials are NULL if the body cannot be followed. Close those when the rest is of no more use.
 */
Reaches measure_reaches(Unit *unit, const Contract *probe);

/* ---- length_fit.c --------------------------------------------------------------------------- */

enum { MOST_LENGTH_FACTORS = 6 };

/* A number of the caller's that a length may name. */
typedef struct {
    const Input *input;
    const char *text;
    int axis;             /* of the dims that it is one of; else -1 */
    bool is_sign_tested;  /* by the body, which so gives a negative one a meaning */
    bool may_be_negative; /* the draft has no clause against that */
} Count;

typedef VEC(Count) Counts;

typedef struct {
    const char *text;    /* NULL if none fits */
    bool is_size;        /* it is the product of the dims that were given */
    bool is_always_used; /* in each run in which it is above 0 */
    bool can_mislead;    /* it may be negative in a call that the body means to handle */
} FittedLength;

/* `dims` are those that are passed for the buffer; there may be none. */
FittedLength fit_length(Arena *arena, const Reaches *reaches, size_t buffer, const Counts *counts,
                        const Symbolics *dims);

#endif
