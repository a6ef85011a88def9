/* C's rules on which types go together. */
#ifndef CONTRACT_CONVERSIONS_H
#define CONTRACT_CONVERSIONS_H

#include "contract/syntax/expression.h"

/* Bool counts too, but no C++ `enum class`. */
bool type_is_whole_number(const Type *type);

/* Also a real. A type that we know nothing of, such as `long double`, counts as one. */
bool type_is_number(const Type *type);

/* Also an array or a function, which decay to one. */
bool type_is_pointer(const Type *type);

bool type_can_be_tested(const Type *type);

/* The type in which C does arithmetic on two numbers. */
const Type *common_number_type(const Type *a, const Type *b);

/* Whether it is 0, NULL or nullptr. */
bool is_null_constant(const Expr *expr);

/* Whether the value can be passed for a parameter of this type. */
bool converts_to(const Unit *unit, const Expr *value, const Type *type);

bool can_be_cast(const Unit *unit, const Expr *cast);

/* Whether two values can be compared, or be the two sides of a ?:. */
bool have_common_type(const Unit *unit, const Expr *a, const Expr *b);

#endif
