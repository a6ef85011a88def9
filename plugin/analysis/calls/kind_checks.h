/* Runs the runtime's checks of a kind on the certain parts of an argument. */
#ifndef ANALYSIS_KIND_CHECKS_H
#define ANALYSIS_KIND_CHECKS_H

#include "analysis/calls/evaluation.h"

/* Of a CHECK_OWN. It returns 0 or the fault, whose details it writes as the stub would. */
int judge_own_check(Evaluation *evaluation, const GuardCheck *check);

#endif
