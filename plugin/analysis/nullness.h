/* What a function's body does with a pointer parameter, and when it is NULL. */
#ifndef ANALYSIS_NULLNESS_H
#define ANALYSIS_NULLNESS_H

#include "model/unit.h"

typedef enum {
    NULL_IS_UNDECIDED, /* the body may succeed, and never asks */
    NULL_IS_TOLERATED, /* it tests for NULL, and may succeed */
    NULL_IS_REFUSED    /* every path follows the pointer, stops the program or returns an error */
} Nullness;

Nullness nullness_of(Unit *unit, Function *definition, size_t param);

/* How the body uses a pointer parameter. */
typedef struct {
    bool is_indexed;
    bool is_indexed_by_other; /* by the other parameter itself, which is then no count */
    bool is_overwritten;      /* as a whole, so it may hold anything before */
} Uses;

Uses uses_of(Unit *unit, Function *definition, size_t param, size_t other);

#endif
