/* Finds what an op's body does wrong on a path that its contract allows.
 *
 * There are two ways to a fault. The body's summary has every path, so the solver finds one that
 * lies behind many tests; but it cannot follow data through loops. Trials follow anything, but only
 * on the calls that they make. A fault that either finds is reported, and trials find its remedy.
 */
#ifndef ANALYSIS_FAULTS_H
#define ANALYSIS_FAULTS_H

#include "analysis/remedies/remedies.h"

/* A test on the way to a fault, and how it comes out. */
typedef struct {
    Spot site;
    bool holds;
} Turn;

/* A place on the way down to a fault, and the function that is called there, or NULL. */
typedef struct {
    Spot site;
    const char *callee;
} Descent;

typedef struct {
    Topic topic;
    VEC(Descent) path;  /* from the op's own body to the fault; never empty */
    bool is_of_element; /* of a subject that is a list */
    bool is_of_shape, is_unset, is_write;
    bool is_by_contract; /* the callee's declaration says that it needs or writes the argument */

    /* What is used, as a clause would spell it: the index, the divisor, "data" or "descriptor", or
     * the dtype that the data is used as. NULL if it has no spelling. */
    const char *used;

    /* The dim by which callers size the buffer, and which may be less than `used`; or NULL. */
    const char *short_dim;

    /* With the later faults that this one does not cover: what they use, or else where they are. */
    Strings all_used;
    VEC(Spot) all_sites;

    /* In the call that shows the fault: the index and the size, or the dtype. */
    int64_t value, size;

    VEC(Turn) turns;
    const char *call; /* that call in words, or NULL */
    Remedy remedy;
} Fault;

typedef struct Faults {
    VEC(Fault) all;  /* at most one for each topic, and one more for a short dim */
    bool is_skipped; /* the body could not be followed, so there may be more */
} Faults;

/* Of a fault that has a remedy: whether it will do, so that later kinds need not be looked at. */
typedef bool Suffices(const Fault *fault, void *context);

/* `kinds` has a bit for each FaultKind that is wanted, and they come in that order. `suffices` may
 * be NULL. The op must be defined in this unit. */
Faults faults_of(Unit *unit, const Contract *contract, unsigned kinds, Suffices *suffices,
                 void *context);

#endif
