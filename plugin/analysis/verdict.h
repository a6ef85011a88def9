/* Runs the runtime's own checks on the certain parts of a call's arguments. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include "analysis/constant.h"

typedef struct {
    const char *message; /* as the run would give it; NULL if the call may pass */
    size_t param;
} Verdict;

/* `op` has no error, and `arguments` has a value for each parameter. */
Verdict judge_call(Unit *unit, const Op *op, const Value *arguments, const cop_profile *profile);

/* The built-in profile that COP_PROFILE names ("" for the default), or NULL. */
const cop_profile *profile_named(const char *name);

/* The built-in profiles in turn, the default first; then NULL. */
const cop_profile *builtin_profile(size_t index);

#endif
