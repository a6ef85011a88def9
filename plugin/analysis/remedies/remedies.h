/* Finds the clauses that rule a fault out, and checks them before anyone sees them.
 *
 * Calls near the one that shows the fault make a table, which suggests clauses. Those are resolved
 * as the annotation would be, so they parse, and mean what the guard would make of them. Then new
 * calls are tried, under the old contract and under the new: one that is accepted and has the
 * fault, or that is refused and works, goes into the table, and all starts again. */
#ifndef ANALYSIS_REMEDIES_H
#define ANALYSIS_REMEDIES_H

#include "analysis/trials/trials.h"
#include "findings/amendment.h"

typedef struct {
    Amendments amendments; /* none if no simple clause is known to do */
    bool is_body_wrong;    /* no call was found that comes to the faulting code and is safe */
    /* There are none, since some calls work without the unset dim that others read. */
    bool is_needless_for_some;
} Remedy;

Remedy remedy_for(Trials *trials, const Trial *trial);

#endif
