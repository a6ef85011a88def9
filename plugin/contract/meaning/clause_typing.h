/* Types what the language of clauses adds to C's expressions. */
#ifndef CONTRACT_CLAUSE_TYPING_H
#define CONTRACT_CLAUSE_TYPING_H

#include "contract/meaning/contract.h"

/* typing.c offers each node to the first before its operands are typed, and to the second after.
 * They return false for what is plain C. */
bool type_clause_form(ExprContext *context, Expr *expr);
bool type_clause_operation(ExprContext *context, Expr *expr);

/* Types a list that may have `_` in it, and if it binds also `unset` and a bare `...`. */
void type_pattern(ExprContext *context, Expr *list, bool binds);

/* The subject or the symbol with this name; SIZE_MAX and NULL if there is none. */
size_t subject_named(const Contract *contract, const char *name);
Symbol *symbol_named(const Contract *contract, const char *name);

/* Whether a word in the text is a subject or a symbol. */
bool names_part_of_op(const ExprContext *context, Token text);

/* The first node that only the language of clauses has, or NULL. */
const Expr *find_beyond_c(const ExprContext *context, const Expr *expr);

/* "; did you mean ...?", or "". */
const char *advice_on_name(const ExprContext *context, const char *name);

#endif
