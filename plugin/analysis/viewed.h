/* Works out what a user's view makes of a tensor whose value is certain. */
#ifndef ANALYSIS_VIEWED_H
#define ANALYSIS_VIEWED_H

#include "analysis/constant.h"

/* A cop_tensor, of which what the view hides is unknown. Any other value stays as it is. */
Value value_viewed(Unit *unit, Value tensor);

#endif
