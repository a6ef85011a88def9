/* Puts values in the place of parameters, or of what a loop changes. */
#ifndef ANALYSIS_SUBSTITUTION_H
#define ANALYSIS_SUBSTITUTION_H

#include "analysis/symbolic/symbolic.h"

/* Set the fields above `known`, and zero the rest. */
typedef struct {
    Algebra *algebra;

    /* For a call: each parameter becomes its argument, and each counter or opaque value a new one.
     */
    const Symbolics *arguments;
    Dependencies written, stored; /* before the call: see State in execution.h */

    /* Without arguments: only what `replace` was given changes, and nothing that is older. */
    size_t oldest;

    Map known;
} Substitution;

void replace(Substitution *substitution, const Symbolic *old, const Symbolic *with);

const Symbolic *substituted(Substitution *substitution, const Symbolic *value);
const Condition *substituted_condition(Substitution *substitution, const Condition *condition);

/* For a call. With `only_reached`, it is what lies behind the arguments, and not what they depend
 * on. */
Dependencies substituted_dependencies(const Substitution *substitution,
                                      const Dependencies *dependencies, bool only_reached);

/* What is at the address now, given what has been written and the dependencies of what was stored.
 */
const Symbolic *current_value(Algebra *algebra, const Symbolic *address, Scalar type,
                              const Dependencies *written, const Dependencies *stored);

#endif
