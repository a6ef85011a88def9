/* The values of constant expressions in clauses, for finding those that can never hold. */
#ifndef CONTRACT_CONSTANTS_H
#define CONTRACT_CONSTANTS_H

#include "contract/syntax/expression.h"

typedef struct {
    enum {
        CONSTANT_UNKNOWN,
        CONSTANT_INTEGER,
        CONSTANT_HUGE, /* the bits of a uint64_t beyond INT64_MAX */
        CONSTANT_REAL
    } kind;
    int64_t integer;
    double real;
} Constant;

Constant integer_constant(int64_t integer);

/* The value that it has under any flags that give its macros these expansions. */
Constant constant_of(const Expr *expr);

/* Exact arithmetic on integers. */
Constant constant_result(Constant a, Operator op, Constant b);
bool constant_overflows(Constant a, Operator op, Constant b);

/* Whether both are known, and do not stand in this relation. */
bool is_false(Constant a, Operator relation, Constant b);

/* Whether a relation holds, given a number that is to 0 as the left side is to the right. */
bool order_meets(int order, Operator relation);

double real_result(double a, Operator op, double b);

#endif
