/* Works out a formula for given values of its variables. */
#ifndef ANALYSIS_VALUATION_H
#define ANALYSIS_VALUATION_H

#include "analysis/symbolic/symbolic.h"

/* A variable is a parameter, a counter, an opaque value, or a load whose indexes are constants.
 * `value_of` returns false if it has no value for it. */
typedef struct Valuation {
    Algebra *algebra;
    bool (*value_of)(struct Valuation *valuation, const Symbolic *variable, int64_t *value);
} Valuation;

/* These return false if a variable has no value, or C gives the formula none. */
bool value_under(Valuation *valuation, const Symbolic *formula, int64_t *value);
bool truth_under(Valuation *valuation, const Condition *condition, bool *holds);

#endif
