/* Puts the checks of a resolved contract in the order of docs/contracts.md, as its actions. */
#ifndef CONTRACT_PLAN_H
#define CONTRACT_PLAN_H

#include "contract/contract.h"

/* Returns false if some checks wait for each other, and fills in `problem`. */
bool plan_checks(Unit *unit, Contract *contract, Problem *problem);

#endif
