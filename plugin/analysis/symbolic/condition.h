/* The logic of conditions: see symbolic.h. */
#ifndef ANALYSIS_CONDITION_H
#define ANALYSIS_CONDITION_H

#include "analysis/symbolic/symbolic.h"

const Condition *condition_of_atom(Algebra *algebra, const Symbolic *atom);
const Condition *choose(Algebra *algebra, const Condition *test, const Condition *yes,
                        const Condition *no);
const Condition *both(Algebra *algebra, const Condition *one, const Condition *other);
const Condition *either(Algebra *algebra, const Condition *one, const Condition *other);
const Condition *negation(Algebra *algebra, const Condition *condition);

/* By logic alone, whatever the atoms mean. */
bool implies(Algebra *algebra, const Condition *one, const Condition *other);

/* A condition that is not understood. With no sources it always holds. */
const Condition *doubt_about(Algebra *algebra, Sources sources);

/* A condition that agrees with this one wherever `care` holds, and is usually smaller. */
const Condition *simplified(Algebra *algebra, const Condition *condition, const Condition *care);

/* Takes out the atoms that `picks` picks. The result holds if the condition does for every value of
 * theirs, or else for some value. */
typedef bool AtomTest(const Symbolic *atom, const void *data);
const Condition *without_atoms(Algebra *algebra, const Condition *condition, bool for_every,
                               AtomTest *picks, const void *data);

/* Each once, the latest first. */
Symbolics atoms_of(Algebra *algebra, const Condition *condition);
Sources sources_of(Algebra *algebra, const Condition *condition);

/* Adds conditions that together say the same: first each atom or negated atom that it implies, and
 * then the rest, which may be ALWAYS. */
void split_condition(Algebra *algebra, const Condition *condition, Conditions *parts);

/* The condition if it is small; else a smaller one that it implies, with a doubt for the rest. */
const Condition *bounded(Algebra *algebra, const Condition *condition);

#endif
