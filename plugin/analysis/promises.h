/* What a contract promises its op's body, as conditions on the arguments. A clause that is not
 * understood becomes a doubt about what it names. promises.c has the clauses, and
 * promise_values.c their expressions. */
#ifndef ANALYSIS_PROMISES_H
#define ANALYSIS_PROMISES_H

#include "analysis/layout.h"
#include "contract/contract.h"

/* Higher ranks show no other faults. */
enum { HIGHEST_RANK = 8 };

/* A list of a clause. Its elements are a tensor's dims, or in memory, or given, or not known. */
typedef struct {
    const Symbolic *size, *offset;
    const Layout *shape;
    const Symbolic *address;
    const Type *element;
    Symbolics items;
    Sources unknown;
} List;

typedef struct {
    Unit *unit;
    Algebra *algebra;
    ExprContext context;
    const Contract *contract;
    cop_profile profile;
    const Symbolic **subjects; /* the value of each; of a struct, its address */
    Map dims, runs;            /* by symbol */
    Conditions conditions;
    Sources nonnegative;
    bool is_too_large; /* for the budget, so that the conditions mean nothing */

    /* Of the clause in hand: when evaluation gets to the expression, and when it stops there. */
    const Condition *reached, *skipped, *fails;
} Promises;

Promises *promises_of(Unit *unit, const Contract *contract);

/* These add what holds for one element of a subject that is a list. */
void promise_tensor(Promises *promises, size_t index, const Symbolic *tensor);
void promise_number(Promises *promises, size_t index, const Symbolic *value);

/* Of a subject that is a list; else the size is NULL. */
List list_of_subject(Promises *promises, size_t index);

/* The type of the tensors of a subject that has any. */
const Type *tensor_type_of(const Promises *promises, size_t index);

const Symbolic *clause_number(Promises *promises, int64_t value);
const Symbolic *clause_value(Promises *promises, const Expr *expr);
List clause_list(Promises *promises, const Expr *expr);
const Symbolic *list_item(Promises *promises, const List *list, const Symbolic *index);
List shape_of(Promises *promises, const Type *type, const Symbolic *tensor);
const Symbolic *member_of(Promises *promises, const Type *type, const Symbolic *tensor,
                          MemberId member);

/* Signed, as all arithmetic of clauses is exact. */
const Condition *compared(Promises *promises, const Symbolic *left, Operator op,
                          const Symbolic *right);

#endif
