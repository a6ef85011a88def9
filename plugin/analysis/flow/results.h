/* Tells the results that say that a call failed from those that are answers. */
#ifndef ANALYSIS_RESULTS_H
#define ANALYSIS_RESULTS_H

#include "analysis/flow/graph.h"

/* Whether the constant is written as a name such as ERR_INVALID. */
bool is_named_like_error(Unit *unit, Node *constant);

/* The same for a macro too. */
bool is_written_like_error(Unit *unit, Node *constant);

/* Whether the constant `value`, which this block of the function returns, says that it failed. */
bool returns_error(Unit *unit, Function *definition, const Block *block, int64_t value);

#endif
