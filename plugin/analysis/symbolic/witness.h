/* Looks for arguments with which a fault happens. It tries small numbers and those near the
 * constants in sight, so it may miss some; but what it finds is a real call, worked out in C's
 * arithmetic. */
#ifndef ANALYSIS_WITNESS_H
#define ANALYSIS_WITNESS_H

#include "analysis/symbolic/valuation.h"

/* What the loads with these sources lie between. */
typedef struct {
    Sources sources;
    int64_t least, most;
} DimLimits;

typedef struct {
    const Condition *fault, *path;
    Conditions assumptions;
    Sources focus; /* what the fault is about. Whatever is opaque and depends on it is doubted */
    DimLimits dims;
} Question;

/* NULL if none was found. It has values only for the variables that mattered. */
Valuation *find_witness(Algebra *algebra, const Question *question);

#endif
