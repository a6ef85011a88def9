/* op-params-body-bounds: an index that the rank or the length does not cover. */
#include <ctype.h>
#include <inttypes.h>

#include "rules/body.h"

static const char *wording(Check *check, const Fault *fault)
{
    if (fault->is_unset)
        return "has a dim read here that is unset, so callers need not fill it in";
    const char *index = fault->used && !isdigit((unsigned char)*fault->used)
                            ? format_string(check->arena, "%s, which may be %" PRId64 ",",
                                            fault->used, fault->value)
                            : format_string(check->arena, "%" PRId64 ",", fault->value);
    const char *size = fault->is_of_shape ? "rank" : "length";
    return format_string(
        check->arena, "has %s %s at index %s %s", fault->is_of_shape ? "a dim" : "an element",
        fault->is_write ? "written" : "read", index,
        fault->value < 0 || fault->size < 0
            ? "before the first"
            : format_string(check->arena, "while its %s may be %" PRId64, size, fault->size));
}

static void check_contract(Check *check, const Contract *contract)
{
    report_faults(check, contract, FAULT_BOUNDS, wording);
}

const Rule rule_body_bounds = {
    .id = RULE_BODY_PREFIX "bounds",
    .level = LEVEL_OFF,
    .summary = "An op uses a dim, or an element of a list, that may not be there.",
    .explanation =
        "On a path that the contract allows, a dim is read at an index that the rank "
        "does not cover,\n"
        "or is unset; or an element of a list is used at an index that its length does not cover.",
    .check_contract = check_contract,
};
