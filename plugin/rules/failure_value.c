/* op-params-failure-value: what a refused call returns. */
#include "analysis/flow/convention.h"
#include "rules/check.h"

static void report_problem(Check *check, const Problem *problem)
{
    const Op *op = check->op;
    const Signature *signature = signature_of(check->unit, op->definition);
    if (problem->kind == PROBLEM_HIDES_FAILURE_VALUE) {
        report_param(check, op->definition, problem->index,
                     "hides a name in its failure value, '%s'; rename it", problem->detail);
        return;
    }
    if (signature->returns_reference_or_auto) {
        report(check, op->definition->span,
               "'%s' returns a reference or a deduced type, which has no value for a refused call",
               op->name);
        return;
    }
    const char *type = signature->result->spelling;
    Diagnostic *diagnostic =
        report(check, op->definition->span,
               "'%s' returns '%s', which has no value for a refused call", op->name, type);
    add_note(check, diagnostic, op->annotation->span,
             "before the op, name one: COP_FAILURE_VALUE(%s, value);", type);
}

static bool may_be_positive_constant(Lexer value)
{
    while (lexer_accept(&value, "("))
        continue;
    Token first = lexer_next(&value), next = lexer_next(&value);
    if (token_is(next, ";") || token_is(next, ")") || token_is(next, "("))
        return !token_is(first, "0");
    while (next.kind != TOKEN_END && !token_is(next, ";") && !token_is(next, "?"))
        next = lexer_next(&value);
    return token_is(next, "?");
}

/* By its text, since to read every body would slow each compile. */
static bool may_return_positive(Unit *unit, Function *definition)
{
    Span brace = signature_of(unit, definition)->brace;
    if (!span_is(brace, "{"))
        return true;
    Lexer lexer = lexer_from(brace);
    lexer_next(&lexer);
    bool has_return = false;
    for (int depth = 1; depth > 0;) {
        Token token = lexer_next(&lexer);
        depth = token.kind == TOKEN_END ? 0 : depth + token_brace(token);
        if (token_is(token, "return") && may_be_positive_constant(lexer))
            return true;
        has_return = has_return || token_is(token, "return");
    }
    return !has_return;
}

static void check_contract(Check *check, const Contract *contract)
{
    Function *definition = contract->op->definition;
    if (!definition || contract->ending != ENDING_CODE ||
        !may_return_positive(check->unit, definition) ||
        convention_of(check->unit, definition) != FAILS_WITH_ZERO)
        return;
    Diagnostic *diagnostic = report(check, definition->span,
                                    "'%s' returns 0 early and a positive number after its work, so "
                                    "the negative code of a refused call would read as success",
                                    definition->name);
    add_note(check, diagnostic, contract->op->annotation->span,
             "say what a refusal returns: on_failure = 0, or COP_FAILURE_VALUE(%s, 0);",
             signature_of(check->unit, definition)->result->spelling);
}

const Rule rule_failure_value = {
    .id = RULE_PREFIX "failure-value",
    .level = LEVEL_ERROR,
    .summary = "An op's return type has no failure value.",
    .explanation =
        "A refused call returns minus the error code from a signed integer of 32 bits or more,\n"
        "NULL from a pointer and false from a bool. For any other type, enums too, write\n"
        "COP_FAILURE_VALUE(type, expression); before the op. So it is where success is positive,\n"
        "since a negative code is true too.",
    .first_problem = PROBLEM_HIDES_FAILURE_VALUE,
    .last_problem = PROBLEM_NO_FAILURE_VALUE,
    .report_problem = report_problem,
    .check_contract = check_contract,
};
