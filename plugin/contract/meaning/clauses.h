/* Resolves the clauses, the parts and the lengths of an annotation whose kinds fit. */
#ifndef CONTRACT_CLAUSES_H
#define CONTRACT_CLAUSES_H

#include "contract/meaning/contract.h"

/* Returns false at the first that is wrong, and fills in `problem`. */
bool resolve_clauses(Unit *unit, Contract *contract, Problem *problem);

/* A problem with `part` of an argument. `detail` is to follow "which ". */
Problem bad_clause(Arena *arena, const Argument *argument, Token part, const char *detail);

/* The run of a pattern that binds, or NULL. */
const Expr *run_of(const Expr *pattern);

#endif
