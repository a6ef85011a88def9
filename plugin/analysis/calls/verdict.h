/* Runs an op's guard on the certain parts of a call's arguments. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include "analysis/calls/evaluation.h"

typedef struct {
    const char *message; /* as the run would give it; NULL if the call may pass */
    size_t subject;
    const Clause *clause;   /* NULL if it is the kind that refuses */
    const int64_t *lengths; /* that each pointer parameter must have; 0 where that is not known */
} Verdict;

/* `arguments` has a value for each parameter. */
Verdict judge_call(Unit *unit, const Contract *contract, const Value *arguments, Limits limits);

#endif
