#include "contract/length.h"
#include "rules/check.h"

static bool is_read_by_a_length(Check *check, size_t index)
{
    const Signature *annotated = annotated_signature(check);
    EACH (entry, check->op->annotation->entries) {
        Length length =
            entry->length ? length_parse(check->unit, entry, annotated, annotated) : (Length){0};
        EACH (param, length.params) {
            if (*param == index)
                return true;
        }
    }
    return false;
}

static void check_op(Check *check, Op *op)
{
    if (op->has_error || !op->definition)
        return;
    const Signature *defined = signature_of(check->unit, op->definition);
    for (size_t i = 0; i < defined->params.count; i++) {
        if (*defined->params.items[i].name ||
            (entry_at(check, i)->kind->family == FAMILY_UNCHECKED &&
             !is_read_by_a_length(check, i)))
            continue;
        note_kind(check,
                  report_param(check, op->definition, i,
                               "has no name in the definition; its guard needs one"),
                  i);
    }
}

const Rule rule_unnamed_param = {
    .id = RULE_PREFIX "unnamed-param",
    .level = LEVEL_ERROR,
    .blocks_guard = true,
    .summary = "A checked parameter has no name in the definition.",
    .explanation =
        "A guard reads each parameter by its name. Name the parameter, or make its kind\n"
        "UNCHECKED. A prototype needs no names.",
    .check_op = check_op,
};
