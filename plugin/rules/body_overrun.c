/* op-params-body-overrun: an access outside a tensor's data, a buffer or a local array. */
#include <inttypes.h>

#include "rules/body.h"

static const char *wording(Check *check, const Fault *fault)
{
    const char *verb = fault->is_write ? "written" : "read";
    if (fault->short_dim)
        return format_string(check->arena, "gets %s elements along an axis, while %s may be less",
                             fault->used, fault->short_dim);
    if (fault->is_unset)
        return format_string(
            check->arena,
            "has its data %s here, while its shape is unset and so its size is not known", verb);
    if (fault->value < 0)
        return format_string(check->arena, "is %s before its start here, at element %" PRId64, verb,
                             fault->value);
    return format_string(check->arena,
                         "is %s past its end here, at element %" PRId64 " of %" PRId64, verb,
                         fault->value, fault->size);
}

static void check_contract(Check *check, const Contract *contract)
{
    report_faults(check, contract, FAULT_OVERRUN, wording);
}

const Rule rule_body_overrun = {
    .id = RULE_BODY_PREFIX "overrun",
    .level = LEVEL_OFF,
    .summary = "An op reads or writes outside a tensor's data, a buffer or a local array.",
    .explanation = "In a call that the contract allows, an index, a moving pointer, or memcpy or "
                   "its like goes\n"
                   "past the elements that are there. The report gives the smallest such call that "
                   "was found,\n"
                   "and a clause that rules it out, which 'check --analyze --tighten' writes.",
    .check_contract = check_contract,
};
