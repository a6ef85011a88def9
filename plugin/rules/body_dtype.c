/* op-params-body-dtype: data that is used as one type, and may have another. */
#include "rules/body.h"

static const char *wording(Check *check, const Fault *fault)
{
    return format_string(check->arena, "has its data used as %s here, while its dtype may be %s",
                         fault->used, cop_dtype_name((cop_dtype)fault->value));
}

static void check_contract(Check *check, const Contract *contract)
{
    report_faults(check, contract, FAULT_DTYPE, wording);
}

const Rule rule_body_dtype = {
    .id = RULE_BODY_PREFIX "dtype",
    .level = LEVEL_OFF,
    .summary = "An op uses a tensor's data as one type, while it may have another.",
    .explanation =
        "On a path that the contract allows, data is read or written through a pointer to a type\n"
        "that does not suit the tensor's dtype. Bytes and void suit any.",
    .check_contract = check_contract,
};
