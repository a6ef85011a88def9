/* Evaluates terms for a call whose arguments are known in part. What is not known is skipped,
 * as what is absent or dynamic is at run time, so a clause that fails here surely fails there. */
#ifndef ANALYSIS_EVALUATION_H
#define ANALYSIS_EVALUATION_H

#include "analysis/constant.h"
#include "contract/terms.h"

typedef struct {
    ExprContext context;
    Arena *scratch;
    const Value *arguments;
    cop_value_ *locals;
    int64_t positions[2]; /* of the loops; -1 outside them */
    size_t budget;        /* of elements that may still be looked at */
    cop_value_ stop;      /* why the C expression in hand has no value, if its state says so */
} Evaluation;

Evaluation evaluation_of(Unit *unit, Arena *scratch, Contract *contract, const Value *arguments);

cop_value_ evaluate_term(Evaluation *evaluation, const Term *term);
Value evaluate_c(Evaluation *evaluation, const Expr *expr);

/* A number of the runtime's as one of the checker's; anything else is unknown. */
Value value_from(cop_value_ value);

#endif
