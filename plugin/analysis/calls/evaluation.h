/* Evaluates terms for a call whose arguments are known in part. A dim that is not known counts as
 * dynamic, and a test that is not known as one that skips. Neither refuses a call at run time, so a
 * check that fails here surely fails there, unless an earlier one does. */
#ifndef ANALYSIS_EVALUATION_H
#define ANALYSIS_EVALUATION_H

#include "analysis/flow/constant.h"
#include "contract/checks/checks.h"

/* The profiles of cop_tensors and attributes, and of the user's own tensors. */
typedef struct {
    const cop_profile *usual, *own;
} Limits;

typedef struct {
    Value value;
    cop_list_ *list; /* NULL if it is not known */
} SlotValue;

typedef struct {
    Unit *unit;
    Arena *scratch;
    const Contract *contract;
    const Value *arguments;
    int64_t *lengths; /* takes that of each parameter, once it is known */
    Limits limits;
    SlotValue *slots;
    Map views;        /* by the fields of a tensor */
    size_t budget;    /* of elements that may still be looked at */
    int64_t element;  /* the index of the one in hand, or -1 */
    bool is_in_macro; /* whose arithmetic is C's, and may wrap */

    /* Of a refusal. */
    int fault;
    size_t subject;
    const Clause *clause;
} Evaluation;

extern const Value UNKNOWN_VALUE;

Value integer_value(int64_t integer);
bool is_huge_value(Value value);

Value evaluate(Evaluation *evaluation, const Term *term);

/* The cop_tensor behind a pointer, or what a view makes of the tensor that is there. */
Value tensor_behind(Evaluation *evaluation, Value pointer);

/* evaluated_operations.c: runs a CHECK_COMPUTE, and returns its stop. */
int evaluate_operation(Evaluation *evaluation, const GuardCheck *check);

/* evaluated_checks.c: returns a stop, or REFUSED with the details of the fault written. */
enum { REFUSED = COP_STOP_COUNT_ };
int evaluate_checks(Evaluation *evaluation, const Checks *checks);

#endif
