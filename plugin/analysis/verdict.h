/* Runs an op's guard on the certain parts of a call's arguments. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include "analysis/constant.h"
#include "contract/actions.h"

typedef struct {
    const char *message;  /* as the run would give it; NULL if the call may pass */
    const Action *action; /* that refuses it */
} Verdict;

/* `arguments` has a value for each parameter. */
Verdict judge_call(Unit *unit, Contract *contract, const Value *arguments,
                   const cop_profile *profile);

#endif
