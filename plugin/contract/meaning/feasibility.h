/* Finds typed clauses that can never hold, read what is unset, or have no one meaning. */
#ifndef CONTRACT_FEASIBILITY_H
#define CONTRACT_FEASIBILITY_H

#include "contract/meaning/contract.h"

/* Returns false at the first, and fills in `problem`. */
bool check_feasibility(ExprContext *context, Problem *problem);

#endif
