/* The one list of rules. They run in this order, so a rule can rely on those above it. */
#include "rules/check.h"

#define RULES(X)                                                                                   \
    X(misplaced)                                                                                   \
    X(unknown_kind)                                                                                \
    X(arity)                                                                                       \
    X(redeclaration)                                                                               \
    X(type)                                                                                        \
    X(unnamed_param)                                                                               \
    X(failure_value)                                                                               \
    X(kernel_name)                                                                                 \
    X(constness)                                                                                   \
    X(param_name)                                                                                  \
    X(kind_order)                                                                                  \
    X(stale_stub)                                                                                  \
    X(missing_stub)                                                                                \
    X(inactive_op)                                                                                 \
    X(argument)                                                                                    \
    X(missing_annotation)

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

static void check_op(Check *check, Op *op)
{
    check->op = op;
    bool is_broken = has_broken_declaration(op);
    op->has_error = is_broken;
    op->is_told = false;
    for (size_t i = 0; !is_broken && i < COUNT(TABLE); i++) {
        check->rule = TABLE[i];
        if (check->rule->check_op && (check->settings || check->rule->blocks_guard))
            check->rule->check_op(check, op);
    }
}

bool can_be_guarded(Unit *unit, Op *op)
{
    Check check = {.unit = unit, .arena = unit->arena};
    check_op(&check, op);
    return !op->has_error;
}

Findings check_unit(Unit *unit, const Settings *settings)
{
    Check check = {.unit = unit, .arena = unit->arena, .settings = settings};
    EACH (op, unit->ops)
        check_op(&check, *op);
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
