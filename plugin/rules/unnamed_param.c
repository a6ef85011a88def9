/* op-params-unnamed-param: parameters that a guard cannot name. */
#include "rules/check.h"

static void report_problem(Check *check, const Problem *problem)
{
    note_kind(check,
              report_param(check, check->op->definition, problem->index,
                           "has no name in the definition; its guard needs one"),
              problem->index);
}

const Rule rule_unnamed_param = {
    .id = RULE_PREFIX "unnamed-param",
    .level = LEVEL_ERROR,
    .summary = "A checked parameter has no name in the definition.",
    .explanation =
        "A guard reads each parameter by its name. Name the parameter, or make its kind\n"
        "UNCHECKED. A prototype needs no names.",
    .first_problem = PROBLEM_UNNAMED_PARAM,
    .last_problem = PROBLEM_UNNAMED_PARAM,
    .report_problem = report_problem,
};
