/* The values of a routine's variables at one point. It is never changed in place, so paths share
 * what they have in common, and a branch costs nothing for the variables that it leaves alone. */
#ifndef ANALYSIS_SLOTS_H
#define ANALYSIS_SLOTS_H

#include "analysis/symbolic/symbolic.h"

typedef struct {
    const struct SlotNode *root; /* NULL while nothing is set */
    unsigned shift;
} Slots;

Slots slots_new(size_t count);

/* NULL if it has no value. */
const Symbolic *slots_get(Slots slots, size_t slot);
Slots slots_with(Algebra *algebra, Slots slots, size_t slot, const Symbolic *value);

/* The first's values where `first` holds, and else the second's. `care` is when one of them counts.
 */
Slots slots_merged(Algebra *algebra, const Condition *first, const Condition *care, Slots one,
                   Slots other);

#endif
