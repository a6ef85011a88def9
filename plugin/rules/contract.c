/* op-params-contract: clauses that are wrong. */
#include "rules/check.h"

static void report_problem(Check *check, const Problem *problem)
{
    report(check, problem->span, "'%s' has %s", check->op->name, problem->detail);
}

const Rule rule_contract = {
    .id = RULE_PREFIX "contract",
    .level = LEVEL_ERROR,
    .summary = "A clause is wrong, or can never hold.",
    .explanation =
        "A clause must parse, have the type that its key wants, suit its kind, name only what\n"
        "exists, read nothing that is unset, and be able to hold. An op with a wrong clause\n"
        "gets no guard. 'check-op-params explain KEY' says what a key or a function means.",
    .first_problem = PROBLEM_BAD_CLAUSE,
    .last_problem = PROBLEM_BAD_CLAUSE,
    .report_problem = report_problem,
};
