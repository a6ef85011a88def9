#include "contract/types.h"
#include "rules/check.h"

static void check_op(Check *check, Op *op)
{
    size_t input, output;
    if (op->has_error || !find_inverted_constness(check->unit, op, &input, &output))
        return;
    const Signature *signature = annotated_signature(check);
    Diagnostic *diagnostic =
        report_param(check, op->annotation->function, output,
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
    .check_op = check_op,
};
