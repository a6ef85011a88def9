/* The values that formulas have for a call, before its op has run. */
#ifndef TRIALS_FORMULA_VALUES_H
#define TRIALS_FORMULA_VALUES_H

#include "analysis/trials/memory.h"

typedef VEC(Input *) Inputs;

/* An atom, and the truth that would lead its condition elsewhere. */
typedef struct {
    const Symbolic *atom;
    bool truth;
} Detour;

/* Set `memory`, and zero the rest. */
typedef struct {
    Memory *memory;
    bool is_exact; /* as in a clause: nothing wraps, and an index must be within its list */
    long steps;

    /* The first few inputs that it has read. */
    Input *read[32];
    size_t read_count;

    /* Those of the last outermost condition, from the top down. */
    Detour detours[8];
    size_t detour_count;
} Reading;

/* A formula that follows NULL, overflows or divides by zero gives CONCRETE_NOTHING. */
Concrete formula_value(Reading *reading, const Symbolic *formula);

/* 0 or 1, unless it hangs on an atom that is unknown or has no value. */
Concrete condition_value(Reading *reading, const Condition *condition);

#endif
