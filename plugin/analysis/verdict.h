/* Runs the runtime's own checks on the certain parts of a call's arguments. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include "analysis/constant.h"
#include "contract/contract.h"

typedef struct {
    const char *message; /* as the run would give it; NULL if the call may pass */
    size_t param;
} Verdict;

/* `arguments` has a value for each parameter. */
Verdict judge_call(Unit *unit, const Contract *contract, const Value *arguments,
                   const cop_profile *profile);

#endif
