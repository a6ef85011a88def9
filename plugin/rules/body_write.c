/* op-params-body-write: an input that is written. */
#include "rules/body.h"

static const char *wording(Check *check, const Fault *fault)
{
    if (fault->is_by_contract)
        return "is passed to an op as its output here";
    return format_string(check->arena, "has its %s written here", fault->used);
}

static void check_contract(Check *check, const Contract *contract)
{
    report_faults(check, contract, FAULT_WRITE, wording);
}

const Rule rule_body_write = {
    .id = RULE_BODY_PREFIX "write",
    .level = LEVEL_OFF,
    .summary = "An op writes an input's descriptor or data.",
    .explanation = "Callers expect an input to stay as it is. If the op works in place, make the "
                   "tensor an output.",
    .check_contract = check_contract,
};
