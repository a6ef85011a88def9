/* An event that would be a fault for some arguments. suspicion.c finds them, faults.c looks for
 * such arguments, and remedies.c for a clause that refuses those. */
#ifndef ANALYSIS_SUSPICION_H
#define ANALYSIS_SUSPICION_H

#include "analysis/contracts/assumptions.h"
#include "analysis/faults/faults.h"

typedef struct {
    Fault fault;
    const Condition *when; /* it is a fault, on the event's path */
    Sources focus;
    const Symbolic *tensor;       /* that it is about, or NULL */
    const Symbolic *element;      /* its index, if the subject is a list; or NULL */
    const Symbolic *value, *size; /* an index and its limit; or a pointer, a divisor or a dtype */
} Suspicion;

/* Returns false if the event cannot be a fault of this kind. */
bool suspect(Assumptions *assumptions, FaultKind kind, const Event *event, Suspicion *suspicion);

/* A clause that may rule a suspicion out. */
typedef struct {
    const char *text;
    const Condition *holds;
} Candidate;

typedef VEC(Candidate) Candidates;

/* The weakest first. */
Candidates remedies_for(Assumptions *assumptions, FaultKind kind, const Suspicion *suspicion);

/* As a clause would spell it, or NULL. */
const char *spelt(Assumptions *assumptions, const Symbolic *value);

#endif
