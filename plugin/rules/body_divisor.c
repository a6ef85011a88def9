/* op-params-body-divisor: a division by what may be 0. */
#include "rules/body.h"

static const char *wording(Check *check, const Fault *fault)
{
    if (fault->topic.subject == NO_SUBJECT)
        return "may be 0, and is a divisor here";
    const char *name = subject_name(check->op->resolution->contract, fault->topic.subject);
    if (!fault->used && !fault->is_of_element && !fault->is_of_shape)
        return "may make this divisor 0";
    if (!fault->used || equal(fault->used, name) || (fault->is_of_element && !fault->is_of_shape))
        return fault->is_of_shape ? "has a dim that may be 0, and is a divisor here"
                                  : "may be 0, and is a divisor here";
    return format_string(check->arena, "may have %s == 0, and that is a divisor here", fault->used);
}

static void check_contract(Check *check, const Contract *contract)
{
    report_faults(check, contract, FAULT_DIVISOR, wording);
}

const Rule rule_body_divisor = {
    .id = RULE_BODY_PREFIX "divisor",
    .level = LEVEL_OFF,
    .summary = "An op divides an integer by what may be 0.",
    .explanation = "On a path that the contract allows, an integer is divided by an attribute, a "
                   "field, a dim,\n"
                   "an element or what is computed from those, and nothing rules out that it is 0.",
    .check_contract = check_contract,
};
