/* op-params-argument: calls that the op would refuse. */
#include "analysis/calls/calls.h"
#include "analysis/calls/verdict.h"
#include "contract/meaning/profiles.h"
#include "rules/check.h"

/* What a user's own profile cannot allow, whatever its limits are. */
static const cop_profile LOOSEST = {.size = sizeof(cop_profile),
                                    .max_rank = COP_MAX_RANK,
                                    .min_dim = INT64_MIN,
                                    .max_dim = INT64_MAX,
                                    .max_total_size = COP_ANY,
                                    .dtypes = COP_ANY,
                                    .formats = COP_ANY,
                                    .allow_empty_dynamic_list = true,
                                    .allow_null_kernel_name = true};

static Limits limits_named(const char *name)
{
    return profile_named(name, false)
               ? (Limits){profile_named(name, false), profile_named(name, true)}
               : (Limits){&LOOSEST, &LOOSEST};
}

static Verdict verdict_on(Unit *unit, const Contract *contract, const Value *arguments)
{
    const char *name = unit->profile ? unit->profile : "";
    Verdict usual = judge_call(unit, contract, arguments, limits_named(name));
    if (contract->defined || *name)
        return usual;

    /* The op is compiled elsewhere, under any profile. */
    for (size_t i = 1; usual.message && builtin_profile(i); i++) {
        Limits other = {builtin_profile(i), builtin_profile(i)};
        if (!judge_call(unit, contract, arguments, other).message)
            return (Verdict){0};
    }
    return usual;
}

static void check_call(Check *check, Node *call, Value *arguments)
{
    Unit *unit = check->unit;
    Op *op = unit_function(unit, call->name)->op;
    Contract *contract = resolution_of(unit, op)->contract;
    const Signature *signature = signature_of(unit, op->annotation->function);
    if (!contract || call->arguments.count != signature->params.count)
        return;

    bool is_any_known = false;
    for (size_t i = 0; i < signature->params.count; i++) {
        arguments[i] = value_as(arguments[i], signature->params.items[i].type);
        is_any_known = is_any_known || arguments[i].kind != VALUE_UNKNOWN;
    }
    Verdict verdict = is_any_known ? verdict_on(unit, contract, arguments) : (Verdict){0};
    if (!verdict.message)
        return;

    size_t index = verdict.subject;
    const Clause *clause = verdict.clause;
    Span span =
        node_details(unit, index < call->arguments.count ? call->arguments.items[index] : call)
            ->span;
    const ParamContract *subject = index == NO_SUBJECT ? NULL : subject_at(contract, index);
    Diagnostic *diagnostic = report(check, span, "this call would be refused: %s", verdict.message);
    diagnostic->op = op->name;
    diagnostic->param = subject && *subject->name ? subject->name : NULL;
    if (clause)
        add_note(check, diagnostic, clause->argument->key_span, "the clause is %s = %s",
                 KEYS[clause->argument->key].name, clause->argument->written);
    else if (subject)
        add_note(check, diagnostic, subject->entry->span, "the parameter's kind is %s",
                 entry_text(check->arena, subject->entry));
}

static void check_bodies(Check *check)
{
    Unit *unit = check->unit;
    if (unit->ops.count == 0)
        return;
    EACH (function, unit->functions) {
        const Source *source = (*function)->span.source;
        if (!(*function)->is_definition || !source || source->is_system)
            continue;
        OpCalls calls = reachable_op_calls(unit, *function);
        EACH (call, calls)
            check_call(check, call->node, call->arguments);
    }
}

const Rule rule_argument = {
    .id = RULE_PREFIX "argument",
    .level = LEVEL_WARNING,
    .stands_at_calls = true,
    .summary = "A call has a constant argument that the op would refuse.",
    .explanation =
        "Arguments whose values are certain go through the runtime's own checks: NULL, literals,\n"
        "constant expressions, const objects, and locals that have not escaped. The op's profile "
        "applies if\n"
        "the op is defined in this file or the flags name one; otherwise only what no built-in\n"
        "profile allows is reported. A clause is true, false or unknown; only the false is "
        "reported.",
    .check_unit = check_bodies,
};
