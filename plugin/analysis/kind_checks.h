/* Runs the runtime's checks of a kind on the certain parts of an argument. */
#ifndef ANALYSIS_KIND_CHECKS_H
#define ANALYSIS_KIND_CHECKS_H

#include "analysis/constant.h"
#include "contract/contract.h"

/* These return the runtime's code, and leave its fault as a check in a stub does. */
int32_t judge_kind(Unit *unit, Arena *scratch, const cop_profile *profile,
                   const ParamContract *subject, Value value, Value length);
int32_t judge_partly(Unit *unit, Arena *scratch, const cop_profile *profile,
                     const ParamContract *subject, Value pointer, int64_t index);

#endif
