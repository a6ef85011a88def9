/* Works out what a user's view, or a function in a layout, makes of values that are certain. */
#ifndef ANALYSIS_VIEWED_H
#define ANALYSIS_VIEWED_H

#include "analysis/flow/constant.h"
#include "contract/checks/terms.h"

/* A cop_tensor, of which what the view hides is unknown. */
Value value_viewed(Unit *unit, Value tensor);

Value value_returned(Unit *unit, const Term *call, const Value *arguments);

#endif
