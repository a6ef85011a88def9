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

    int64_t numbers, tensors; /* so many of the first elements of each list are followed */

    GuardCheck *scope;       /* the outermost one in hand */
    const Symbolic *element; /* the index of the one that is asked about, or NULL */
} Assumptions;

/* These speak of the first few elements of each list. */
Assumptions *assumptions_of(Unit *unit, const Contract *contract);

/* These speak of all elements, provided that a list repeats its first DISTINCT_ELEMENTS. They also
 * rule out a list of more tensors than are followed. */
enum { DISTINCT_ELEMENTS = 8 };
Assumptions *full_assumptions_of(Unit *unit, const Contract *contract);

/* What holds of one element of a subject that is a list. */
Conditions assumed_of_element(const Assumptions *assumptions, size_t subject,
                              const Symbolic *index);

#endif
