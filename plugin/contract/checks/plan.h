/* Puts the checks of a resolved contract in the order of docs/contracts.md, and lowers them. */
#ifndef CONTRACT_PLAN_H
#define CONTRACT_PLAN_H

#include "contract/meaning/contract.h"

/* Returns false if some checks wait for each other or read a wrong layout, and fills in `problem`.
 */
bool plan_checks(Unit *unit, Contract *contract, Problem *problem);

#endif
