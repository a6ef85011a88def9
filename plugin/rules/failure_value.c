#include "core/guard.h"
#include "rules/check.h"

/* Only a definition is judged: COP_FAILURE_VALUE may stand in its file, where callers miss it. */
static void check_op(Check *check, Op *op)
{
    if (!op->definition)
        return;
    const Signature *signature = signature_of(check->unit, op->definition);
    if (guard_ending(check->unit, signature->result, op->definition->failure_values_before, false))
        return;
    const char *type = signature->result->spelling;
    Diagnostic *diagnostic = report(check, op->definition->span,
                                    "'%s' returns '%s', which has no value for a refused call", op->name, type);
    add_note(check, diagnostic, op->annotation->span, "before the op, name one: COP_FAILURE_VALUE(%s, value);", type);
}

const Rule rule_failure_value = {
    .id = RULE_PREFIX "failure-value",
    .level = LEVEL_ERROR,
    .blocks_guard = true,
    .summary = "An op's return type has no failure value.",
    .explanation = "A refused call returns minus the error code from a signed integer of 32 bits or more,\n"
                   "NULL from a pointer and false from a bool. For any other type, enums too, write\n"
                   "COP_FAILURE_VALUE(type, expression); before the op.",
    .check_op = check_op,
};
