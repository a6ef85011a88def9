/* The faults that a summary shows. suspicion.c finds the events that would be faults for some
 * arguments, and solved_faults.c asks the solver for such arguments. */
#ifndef ANALYSIS_SUSPICION_H
#define ANALYSIS_SUSPICION_H

#include "analysis/contracts/assumptions.h"
#include "analysis/faults/faults.h"

typedef struct {
    const Event *event;
    Fault fault;
    const Condition *when; /* it is a fault, on the event's path */
    Dependencies focus;
    const Symbolic *tensor;       /* that it is about, or NULL */
    const Symbolic *element;      /* its index, if the subject is a list; or NULL */
    const Symbolic *value, *size; /* an index and its limit; or a pointer, a divisor or a dtype */
} Suspicion;

/* Returns false if the event cannot be a fault of this kind. */
bool suspect(Assumptions *assumptions, FaultKind kind, const Event *event, Suspicion *suspicion);

typedef struct {
    Fault fault;
    Valuation *witness;
} SolvedFault;

typedef struct {
    VEC(SolvedFault) all;
    bool gave_up; /* on some event */
} SolvedFaults;

/* Adds at most one for each subject. */
void solve_for_faults(Assumptions *assumptions, const Summary *summary, FaultKind kind,
                      SolvedFaults *solved);

#endif
