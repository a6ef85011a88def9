/* Types the value of a clause, as its key wants it. */
#ifndef CONTRACT_KEYED_VALUES_H
#define CONTRACT_KEYED_VALUES_H

#include "contract/meaning/contract.h"

/* `subject` is NULL for a `where` after the kinds. The context says if it failed. */
void type_keyed_value(ExprContext *context, const ParamContract *subject, Clause *clause);

void type_dtype_or_format(ExprContext *context, Expr *value, bool is_dtype);

/* Adds the dims that a typed pattern leaves unset. */
void note_unset_dims(const Expr *pattern, Unset *unset);

/* The items of a set, or else the value alone. */
Exprs options_of(Arena *arena, Expr *value);

#endif
