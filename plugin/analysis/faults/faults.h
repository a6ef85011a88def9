/* Finds what an op's body does wrong on a path that its contract allows. */
#ifndef ANALYSIS_FAULTS_H
#define ANALYSIS_FAULTS_H

#include "analysis/summaries/summary.h"
#include "contract/meaning/contract.h"

typedef enum { FAULT_NULL, FAULT_BOUNDS, FAULT_DIVISOR, FAULT_WRITE, FAULT_DTYPE } FaultKind;

/* A test on the way to a fault, and how it comes out. */
typedef struct {
    Spot site;
    bool holds;
} Turn;

/* What would rule a fault out: another kind, a clause within the kind, or a `where` after the
 * kinds. */
typedef struct {
    const Kind *kind;
    const char *clause, *where;
} Remedy;

typedef struct {
    size_t subject;
    const Event *event;
    bool is_of_element; /* of a subject that is a list */

    /* What is used, as a clause would spell it: the index, the divisor, "data" or "descriptor", or
     * the dtype that the data is used as. NULL if it has no spelling. */
    const char *used;

    /* With the later faults: what they use beyond its remedy, or for NULL and writes, where. */
    Strings all_used;
    VEC(Spot) all_sites;

    /* In the call that shows the fault: the index and the size, or the dtype. */
    int64_t value, size;
    bool is_of_shape;

    VEC(Turn) turns;
    Remedy remedy; /* all NULL if none is known */
} Fault;

typedef VEC(Fault) Faults;

/* At most one for each subject. The op must be defined in this unit. */
Faults faults_of(Unit *unit, const Contract *contract, FaultKind kind);

#endif
