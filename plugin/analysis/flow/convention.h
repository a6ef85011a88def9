/* Finds whether 0 or a positive constant is a function's success: the paths that do the work return
 * that. */
#ifndef ANALYSIS_CONVENTION_H
#define ANALYSIS_CONVENTION_H

#include "model/unit.h"

typedef enum {
    FAILS_AS_USUAL = 1, /* it returns no positive constant, or has negative or named errors */
    FAILS_POSITIVE,
    FAILS_WITH_ZERO,
    FAILS_UNKNOWN
} Convention;

/* From the body alone. */
Convention convention_of(Unit *unit, Function *definition);

/* Returns false unless a COP_FAILURE_VALUE applies to it, and is written as a number. */
bool declared_failure(Unit *unit, Function *definition, int64_t *value);

#endif
