/* The one list of rules. They run in this order, so a rule can rely on those above it. */
#include "rules/check.h"
#include "rules/lent_body.h"

#define RULES(X)                                                                                   \
    X(misplaced)                                                                                   \
    X(unknown_kind)                                                                                \
    X(arity)                                                                                       \
    X(redeclaration)                                                                               \
    X(type)                                                                                        \
    X(contract)                                                                                    \
    X(symbol)                                                                                      \
    X(unnamed_param)                                                                               \
    X(failure_value)                                                                               \
    X(kernel_name)                                                                                 \
    X(constness)                                                                                   \
    X(param_name)                                                                                  \
    X(kind_order)                                                                                  \
    X(stale_stub)                                                                                  \
    X(missing_stub)                                                                                \
    X(inactive_op)                                                                                 \
    X(body_null)                                                                                   \
    X(body_bounds)                                                                                 \
    X(body_divisor)                                                                                \
    X(body_write)                                                                                  \
    X(body_dtype)                                                                                  \
    X(body_overrun)                                                                                \
    X(body_skipped)                                                                                \
    X(argument)                                                                                    \
    X(missing_annotation)                                                                          \
    X(crash)                                                                                       \
    X(not_fuzzed)

#define DECLARE(name) extern const Rule rule_##name;
RULES(DECLARE)

#define ROW(name) &rule_##name,
static const Rule *const TABLE[] = {RULES(ROW)};

const Rule *rule_at(size_t index)
{
    return index < COUNT(TABLE) ? TABLE[index] : NULL;
}

const char *rule_id_at(size_t index)
{
    return index < COUNT(TABLE) ? TABLE[index]->id : NULL;
}

const Rule *rule_named(const char *id)
{
    for (size_t i = 0; i < COUNT(TABLE); i++) {
        if (equal(TABLE[i]->id, id))
            return TABLE[i];
    }
    return NULL;
}

bool concerns_guards(const Rule *rule)
{
    return rule->report_problem || rule->concerns_stubs || rule == &rule_inactive_op;
}

static void check_op(Check *check, Op *op)
{
    const Resolution *resolution = resolution_of(check->unit, op);
    check->op = op;
    check->faults = NULL;

    /* One walk then serves the search for its stub too. */
    Arena nodes = {0};
    bool lends = op->definition && !op->definition->body && resolution->contract &&
                 is_any_on(check->settings, RULE_BODY_PREFIX, op->definition->span.source);
    if (lends)
        lend_body(check->unit, op->definition, &nodes);
    check->error_reported = false;
    for (size_t i = 0; !has_broken_declaration(op) && i < COUNT(TABLE); i++) {
        const Rule *rule = check->rule = TABLE[i];
        EACH (problem, resolution->problems) {
            if (rule->report_problem && problem->kind >= rule->first_problem &&
                problem->kind <= rule->last_problem)
                rule->report_problem(check, problem);
        }
        if (rule->check_contract && resolution->contract)
            rule->check_contract(check, resolution->contract);
        if (rule->check_op)
            rule->check_op(check, op);
    }
    if (lends)
        take_back_body(check->unit, op->definition);
}

Findings check_unit(Unit *unit, const Settings *settings)
{
    Check check = {.unit = unit, .arena = unit->arena, .settings = settings};
    EACH (op, unit->ops) {
        if (!(*op)->is_judged)
            check_op(&check, *op);
    }
    for (size_t i = 0; i < COUNT(TABLE); i++) {
        check.op = NULL;
        check.rule = TABLE[i];
        if (check.rule->check_unit)
            check.rule->check_unit(&check);
    }
    EACH (source, unit->sources) {
        const char *problem = (*source)->config ? (*source)->config->problem : NULL;
        if (problem && !has_string(&check.findings.failures, problem))
            PUSH(check.arena, check.findings.failures, problem);
    }
    findings_sort(&check.findings);
    return check.findings;
}

Diagnostic *unguarded_error(Unit *unit, const Op *op, const char *why)
{
    Diagnostic *diagnostic = NEW(unit->arena, Diagnostic);
    *diagnostic = (Diagnostic){
        .rule = RULE_MISSING_STUB,
        .level = LEVEL_ERROR,
        .place = place_of(unit->arena, op->definition->span),
        .message = format_string(unit->arena, "op '%s' cannot be guarded: %s", op->name, why),
        .op = op->name};
    return diagnostic;
}
