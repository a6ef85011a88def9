/* Finds the calls of ops that a body can reach, with what is certain of their arguments. */
#ifndef ANALYSIS_CALLS_H
#define ANALYSIS_CALLS_H

#include "analysis/flow/constant.h"

typedef struct {
    Node *node;
    Value *arguments; /* before they are converted to the parameters' types */
} OpCall;

typedef VEC(OpCall) OpCalls;

/* Whether the tree has a call of an op, reachable or not. */
bool has_op_call(const Unit *unit, const Node *node);

/* One that a constant condition or a jump keeps from running is left out. */
OpCalls reachable_op_calls(Unit *unit, Function *definition);

#endif
