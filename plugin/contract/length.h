/* A pointer's `length`, which a stub evaluates as plain C. */
#ifndef CONTRACT_LENGTH_H
#define CONTRACT_LENGTH_H

#include "contract/annotation.h"
#include "contract/expression.h"

typedef struct {
    Expr *value;       /* of the text with its macros expanded */
    VEC(size_t) reads; /* the parameters that must be checked before it */
    Exprs pointers;    /* that it follows without a test of its own, in that order */

    /* As plain C it may divide by zero or call NULL, or refuse a pointer behind a condition. */
    bool needs_mending;
} Length;

/* NULL if it is no length, and the context then says why. */
const Length *length_resolve(ExprContext *context, const char *text);

#endif
