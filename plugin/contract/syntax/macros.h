/* Finds the user's macros in a clause, by comparing its text before and after they are expanded. */
#ifndef CONTRACT_MACROS_H
#define CONTRACT_MACROS_H

#include "contract/syntax/annotation.h"
#include "contract/syntax/expression.h"

/* With `keeps_macros`, parses the written text, and else the expanded one. It forgets the context's
 * earlier problem. */
Expr *parse_argument(ExprContext *context, const Argument *argument, bool keeps_macros);

#endif
