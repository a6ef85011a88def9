/* op-params-constness: a const output beside an input that is not. */
#include "analysis/infer/roles.h"
#include "rules/check.h"

static void check_contract(Check *check, const Contract *contract)
{
    size_t input, output;
    if (!find_inverted_constness(check->unit, contract, &input, &output))
        return;
    const Signature *signature = annotated_signature(check);
    Diagnostic *diagnostic =
        report_param(check, contract->op->annotation->function, output,
                     "is a const output beside a non-const input; are their kinds swapped?");
    note_kind(check, diagnostic, output);
    add_note(check, diagnostic, signature->params.items[input].span, "this input is not const");
}

const Rule rule_constness = {
    .id = RULE_PREFIX "constness",
    .level = LEVEL_WARNING,
    .summary = "An op has a const output beside a non-const input.",
    .explanation =
        "The kinds were probably swapped. An op whose tensors are all const, or none of them,\n"
        "is not reported: some libraries write through a const descriptor.",
    .check_contract = check_contract,
};
