/* What a function's body does when a pointer parameter is NULL. */
#ifndef ANALYSIS_NULLNESS_H
#define ANALYSIS_NULLNESS_H

#include "model/unit.h"

typedef enum {
    NULL_IS_UNDECIDED, /* the body may succeed, and never asks */
    NULL_IS_TOLERATED, /* it tests for NULL, and may succeed */
    NULL_IS_REFUSED    /* every path follows the pointer, stops the program or returns an error */
} Nullness;

Nullness nullness_of(Unit *unit, Function *definition, size_t param);

#endif
