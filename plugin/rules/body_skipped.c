/* op-params-body-skipped: an op that the other body rules could not follow. */
#include "rules/body.h"

static void check_contract(Check *check, const Contract *contract)
{
    const Function *definition = contract->op->definition;
    if (check->faults && check->faults->is_skipped)
        report(
            check, definition->span,
            "the body of '%s' is too large or too tangled to follow, so its faults are not known",
            definition->name);
}

const Rule rule_body_skipped = {
    .id = RULE_BODY_SKIPPED,
    .level = LEVEL_WARNING,
    .summary = "The rules on bodies could not follow an op.",
    .explanation =
        "The op has a jump into a loop, or too many paths, so that no finding there is no sign of "
        "safety.\n"
        "Split it into smaller functions. The rule is quiet unless another on bodies is on.",
    .check_contract = check_contract,
};
