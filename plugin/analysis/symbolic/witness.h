/* The solver. It looks for arguments with which a fault happens, among small numbers and those near
 * the constants in sight. What it finds is a real call, worked out in C's arithmetic. */
#ifndef ANALYSIS_WITNESS_H
#define ANALYSIS_WITNESS_H

#include "analysis/symbolic/valuation.h"

/* What the loads with these dependencies lie between. */
typedef struct {
    Dependencies dependencies;
    int64_t least, most;
} DimLimits;

typedef struct {
    const Condition *fault, *path;
    Conditions assumptions;
    Dependencies
        focus; /* what the fault is about. Whatever is opaque and depends on it is doubted */
    DimLimits dims;
} Question;

typedef struct {
    enum {
        SOLVER_YES,
        SOLVER_NO,     /* it has tried every combination of those numbers */
        SOLVER_GAVE_UP /* which proves nothing */
    } verdict;
    Valuation
        *witness; /* of a yes, else NULL. It has values only for the variables that mattered */
} Answer;

Answer find_witness(Algebra *algebra, const Question *question);

#endif
