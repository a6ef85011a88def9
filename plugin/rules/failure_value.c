#include "rules/check.h"
#include "stubs/guard.h"

/* Only a definition is judged: COP_FAILURE_VALUE may stand in its file, where callers miss it. */
static void check_op(Check *check, Op *op)
{
    if (!op->definition)
        return;
    const Signature *signature = signature_of(check->unit, op->definition);
    const FailureValue *failure = failure_value_of(check->unit, op->definition);
    const Param *hider = failure ? param_hiding(signature, failure->expanded_value) : NULL;
    if (hider)
        report_param(check, op->definition, (size_t)(hider - signature->params.items),
                     "hides a name in its failure value, '%s'; rename it", failure->value);
    if (guard_ending(check->unit, op->definition, false))
        return;
    if (signature->has_odd_result) {
        report(check, op->definition->span,
               "'%s' returns a reference or a deduced type, which has no value for a refused call",
               op->name);
        return;
    }
    const char *type = signature->result->spelling;
    Diagnostic *diagnostic =
        report(check, op->definition->span,
               "'%s' returns '%s', which has no value for a refused call", op->name, type);
    add_note(check, diagnostic, op->annotation->span,
             "before the op, name one: COP_FAILURE_VALUE(%s, value);", type);
}

const Rule rule_failure_value = {
    .id = RULE_PREFIX "failure-value",
    .level = LEVEL_ERROR,
    .blocks_guard = true,
    .summary = "An op's return type has no failure value.",
    .explanation =
        "A refused call returns minus the error code from a signed integer of 32 bits or more,\n"
        "NULL from a pointer and false from a bool. For any other type, enums too, write\n"
        "COP_FAILURE_VALUE(type, expression); before the op.",
    .check_op = check_op,
};
