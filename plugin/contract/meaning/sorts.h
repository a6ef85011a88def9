/* What a typed expression is to the language of clauses: a number, a string, a list or a tensor. */
#ifndef CONTRACT_SORTS_H
#define CONTRACT_SORTS_H

#include "contract/meaning/contract.h"

/* The subject that it names, or NULL. */
ParamContract *subject_of(const ExprContext *context, const Expr *expr);

/* The type of a list's elements, or NULL if it is no list. */
const Type *element_type(const ExprContext *context, const Expr *expr);

bool is_integer_list(const ExprContext *context, const Expr *expr);

/* Of the two sides of an operator. Two buffers are compared as the pointers that they are. */
bool are_buffers(const ExprContext *context, const Expr *one, const Expr *other);
bool are_integer_lists(const ExprContext *context, const Expr *one, const Expr *other);

/* The type of the tensor that this type is or points to, or NULL. A handle is its own. */
const Type *tensor_type(const Unit *unit, const Type *type);

/* Also a bool, and a C++ `enum class`. */
bool is_integer(const Expr *expr);
bool is_real(const Expr *expr);
bool is_string(const Expr *expr);

/* Whether it is a string literal, or a macro for one. */
bool is_string_literal(const Expr *expr);

/* Whether the runtime makes this list, so that it has no C object. */
bool is_computed_list(const Expr *expr);

/* One of our types, such as "cop_int_list". */
const Type *our_type(const ExprContext *context, const char *name);

#endif
