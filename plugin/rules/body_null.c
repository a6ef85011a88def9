/* op-params-body-null: an optional parameter that is used without a test. */
#include "rules/body.h"

static const char *wording(Check *check, const Fault *fault)
{
    const char *callee = fault->path.items->callee;
    if (!callee)
        return "may be NULL here";
    return format_string(check->arena, "may be NULL here, and '%s' %s it", callee,
                         fault->is_by_contract ? "requires" : "follows");
}

static void check_contract(Check *check, const Contract *contract)
{
    report_faults(check, contract, FAULT_NULL, wording);
}

const Rule rule_body_null = {
    .id = RULE_BODY_PREFIX "null",
    .level = LEVEL_OFF,
    .summary = "An op follows an optional parameter that may be NULL.",
    .explanation =
        "On a path that the contract allows, an OPTION_ parameter is followed, or is passed to a\n"
        "function that follows or requires it. Test it, or say in the contract when it is needed.",
    .check_contract = check_contract,
};
