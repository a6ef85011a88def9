/* What the parts of routine_of share: routine.c has blocks, routine_lists.c initialisers, and
 * routine_expressions.c the rest. */
#ifndef ANALYSIS_LOWERING_H
#define ANALYSIS_LOWERING_H

#include "analysis/flow/routine.h"

typedef struct {
    Arena *keep;
    Unit *unit;
    Function *function;
    Routine *routine;
    Map escaping, slots, locals, paths;
} Lowering;

/* Takes operands up to a NULL. `node` gives it its type and its site, and may be NULL. */
__attribute__((sentinel)) Code *new_code(Lowering *lowering, CodeKind kind, Node *node, ...);
Code *constant_code(Lowering *lowering, int64_t number);

/* The name by which a constant is written, or NULL. */
const char *enumerator_in(Lowering *lowering, Node *constant);

/* SIZE_MAX if the variable has none. */
size_t slot_of(Lowering *lowering, const Variable *variable);

/* The address of a variable that has no slot. The variable and its first value may be NULL. */
Code *local_code(Lowering *lowering, const Variable *variable, Code *value);

Code *lower_value(Lowering *lowering, Node *node);

/* A code whose operands are the values of these nodes. */
Code *with_operands(Lowering *lowering, CodeKind kind, Node *node, const Nodes *operands);

/* The address of an object of this type that a NODE_LIST initialises. */
Code *lower_initializers(Lowering *lowering, Node *list, const Type *type);

#endif
