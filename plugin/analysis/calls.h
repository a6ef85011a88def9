/* Finds the calls of ops that a body can reach. */
#ifndef ANALYSIS_CALLS_H
#define ANALYSIS_CALLS_H

#include "model/unit.h"

/* The NODE_CALLs. One that a constant condition or a jump keeps from running is left out. */
Nodes reachable_op_calls(Unit *unit, Function *definition);

#endif
