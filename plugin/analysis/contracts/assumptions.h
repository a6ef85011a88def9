/* What an op's body may assume, because its guard has passed, as conditions on the arguments. */
#ifndef ANALYSIS_ASSUMPTIONS_H
#define ANALYSIS_ASSUMPTIONS_H

#include "analysis/contracts/formulas.h"
#include "analysis/symbolic/witness.h"

typedef struct {
    const Symbolic *value; /* of a struct, its address */
    ListFormula list;      /* its size is NULL unless the subject is a list */
    cop_profile profile;
    Checks of_elements; /* the scopes that check them */
} AssumedSubject;

typedef struct {
    Follower follower; /* first, so that its address is that of the whole */
    Unit *unit;
    Algebra *algebra;
    const Contract *contract;
    AssumedSubject *subjects;
    DimLimits dims;
    bool is_too_large; /* for the budget, so that the conditions mean nothing */

    GuardCheck *scope;       /* the outermost one in hand */
    const Symbolic *element; /* the index of the one that is asked about, or NULL */
} Assumptions;

Assumptions *assumptions_of(Unit *unit, const Contract *contract);

/* What holds of one element of a subject that is a list. */
Conditions assumed_of_element(const Assumptions *assumptions, size_t subject,
                              const Symbolic *index);

#endif
