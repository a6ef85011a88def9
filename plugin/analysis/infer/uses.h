/* Tells the uses in a body that prove nothing about its callers. */
#ifndef ANALYSIS_USES_H
#define ANALYSIS_USES_H

#include "analysis/summaries/summary.h"

/* Whether it stands under an #if within a body, or after one that may return: another compiler or
 * target may not have it. */
bool depends_on_flags(Unit *unit, const Event *event);

/* Whether it only loads a local of the function, which some calls then do not use. */
bool only_loads(Unit *unit, Function *definition, const Event *read);

#endif
