/* Finds typed clauses that can never hold, or that read what is unset. */
#ifndef CONTRACT_FEASIBILITY_H
#define CONTRACT_FEASIBILITY_H

#include "contract/contract.h"

/* Returns false at the first, and fills in `problem`. */
bool check_feasibility(ExprContext *context, Problem *problem);

#endif
