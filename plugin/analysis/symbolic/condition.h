/* The logic of conditions, as binary decision diagrams.
 *
 * A node tests one *atom*, such as `bias == 0` or `i < n`, and leads on to one condition if that
 * holds and to another if not. The leaves are ALWAYS and NEVER. With A for `has_bias` and B for
 * `bias == 0`, the ways to a crash in `if (has_bias) bias->rank` are:
 *
 *         B ──no──> NEVER              A  B | crash
 *         │yes                         0  0 |   0
 *         A ──no──> NEVER              0  1 |   0
 *         │yes                         1  0 |   0
 *       ALWAYS                         1  1 |   1
 *
 * Two rules make the form canonical. Atoms come in one order on every path, the latest on top. And
 * no node is made twice, nor one whose two ways lead to the same place. So conditions with the same
 * truth table are the same pointer. That is what keeps a body's paths from multiplying: after
 * `if (A) x(); else y();` the path condition is `A or not A`, which is ALWAYS again.
 *
 * A diagram knows nothing of what its atoms mean: to it, `n < 0 and n > 5` may hold. The solver
 * (witness.h) knows. Some conditions have no small diagram in any order, so every step is charged
 * to the algebra's budget, and `bdd_bounded` gives up detail before size. */
#ifndef ANALYSIS_CONDITION_H
#define ANALYSIS_CONDITION_H

#include "analysis/symbolic/symbolic.h"

const Condition *condition_of_atom(Algebra *algebra, const Symbolic *atom);
const Condition *bdd_choose(Algebra *algebra, const Condition *test, const Condition *yes,
                            const Condition *no);
const Condition *bdd_and(Algebra *algebra, const Condition *one, const Condition *other);
const Condition *bdd_or(Algebra *algebra, const Condition *one, const Condition *other);
const Condition *bdd_not(Algebra *algebra, const Condition *condition);

/* By logic alone, whatever the atoms mean. */
bool bdd_implies(Algebra *algebra, const Condition *one, const Condition *other);

/* A condition that is not understood. With no dependencies it always holds. */
const Condition *doubt_about(Algebra *algebra, Dependencies dependencies);

/* A condition that agrees with this one wherever `care` holds, and is usually smaller. */
const Condition *bdd_simplified(Algebra *algebra, const Condition *condition,
                                const Condition *care);

/* Takes out the atoms that `picks` picks. The result holds if the condition does for every value of
 * theirs, or else for some value. */
typedef bool AtomTest(const Symbolic *atom, const void *data);
const Condition *without_atoms(Algebra *algebra, const Condition *condition, bool for_every,
                               AtomTest *picks, const void *data);

/* Each once, the latest first. */
Symbolics atoms_of(Algebra *algebra, const Condition *condition);
Dependencies dependencies_of(Algebra *algebra, const Condition *condition);

/* Adds conditions that together say the same: first each atom or negated atom that it implies, and
 * then the rest, which may be ALWAYS. */
void split_condition(Algebra *algebra, const Condition *condition, Conditions *parts);

/* The condition if it is small; else a smaller one that it implies, with a doubt for the rest. */
const Condition *bdd_bounded(Algebra *algebra, const Condition *condition);

#endif
