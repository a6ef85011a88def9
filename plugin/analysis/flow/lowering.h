/* What the two halves of routine_of share: routine.c has blocks, and routine_expressions.c the
 * rest. */
#ifndef ANALYSIS_LOWERING_H
#define ANALYSIS_LOWERING_H

#include "analysis/flow/routine.h"

typedef struct {
    Arena *keep;
    Unit *unit;
    Function *function;
    Routine *routine;
    Map escaping, slots, paths;
} Lowering;

/* Takes operands up to a NULL. `node` gives it its type and its site, and may be NULL. */
__attribute__((sentinel)) Code *new_code(Lowering *lowering, CodeKind kind, Node *node, ...);
Code *constant_code(Lowering *lowering, int64_t number);

/* SIZE_MAX if the variable has none. */
size_t slot_of(Lowering *lowering, const Variable *variable);

Code *lower_value(Lowering *lowering, Node *node);

#endif
