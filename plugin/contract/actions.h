/* What a guard does, one action at a time. The stub spells each, and the checker runs each. */
#ifndef CONTRACT_ACTIONS_H
#define CONTRACT_ACTIONS_H

#include "contract/terms.h"

/* Each kind, with the fields that it sets. */
typedef enum {
    ACTION_KIND,   /* the kind's own checks of `expr`; of a list only its extent, if `is_shallow` */
    ACTION_PARTLY, /* those of the tensor `term`, for cop_check_partly_ */
    ACTION_SET,    /* local, term */
    ACTION_BIND,   /* the same, unless the symbol has a value */
    ACTION_REQUIRE /* term, code, message, shown: as cop_unmet_ takes them */
} ActionKind;

#define NO_SUBJECT SIZE_MAX

typedef struct Action {
    ActionKind kind;
    size_t subject;
    const Clause *clause; /* NULL if it comes from none */
    Terms loops;          /* it is done for each element of these lists, the outer one first */

    const Expr *expr;
    bool is_shallow;
    const Term *term;
    Local *local;
    int32_t code;
    const char *message;
    Terms shown;
} Action;

/* These add to the contract's actions. */

/* Comes before the others. */
void add_locals(ExprContext *context);

void add_own_checks(ExprContext *context, size_t index);

/* The rank that its pattern asks for, and the values that it gives to symbols. */
void add_bindings(ExprContext *context, size_t index);

void add_clause(ExprContext *context, size_t index, const Clause *clause);

/* Comes last: removes what sets a local that nothing reads. */
void finish_actions(ExprContext *context);

#endif
