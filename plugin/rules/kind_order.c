/* op-params-kind-order: inputs, then outputs, then attributes. */
#include "rules/check.h"

static const char *const GROUPS[] = {NULL, "an input", "an output", "an attribute"};

/* An index into GROUPS; 0 for a kind that may stand anywhere. */
static size_t group_of(const Kind *kind)
{
    if (kind_is_tensor(kind))
        return kind->family == FAMILY_INPUT ? 1 : 2;
    return kind_is_attribute(kind) || kind->family == FAMILY_KERNEL_NAME ? 3 : 0;
}

static void check_contract(Check *check, const Contract *contract)
{
    size_t latest = 0;
    for (size_t i = 0; i < contract->params.count; i++) {
        size_t group = group_of(entry_at(check, i)->kind);
        if (group > 0 && group < latest) {
            note_kind(check,
                      report_param(check, contract->op->annotation->function, i,
                                   "is %s after %s; expected inputs, then outputs, then attributes",
                                   GROUPS[group], GROUPS[latest]),
                      i);
            return;
        }
        latest = group > latest ? group : latest;
    }
}

const Rule rule_kind_order = {
    .id = RULE_PREFIX "kind-order",
    .level = LEVEL_OFF,
    .summary = "An op's parameters are not inputs, then outputs, then attributes.",
    .explanation =
        "This is the order of the Python decorator's operators. REQUIRED_POINTER and UNCHECKED\n"
        "may stand anywhere.",
    .check_contract = check_contract,
};
