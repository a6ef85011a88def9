/* op-params-argument: calls that the op would refuse. */
#include <inttypes.h>

#include "analysis/calls/calls.h"
#include "analysis/calls/room.h"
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
        Verdict verdict = judge_call(unit, contract, arguments, other);
        if (!verdict.message)
            return verdict;
    }
    return usual;
}

/* The guard cannot see this: to it, a length is a promise. */
static void check_rooms(Check *check, const Contract *contract, Node *call, const int64_t *lengths)
{
    EACH (param, contract->params) {
        Node *argument = call->arguments.items[param->index];
        int64_t length = lengths[param->index];
        int64_t room = length > 0 ? visible_room(check->unit, argument, param->type->target) : -1;
        if (room < 0 || room >= length)
            continue;
        Diagnostic *diagnostic = report(
            check, node_details(check->unit, argument)->span,
            "this has room for %" PRId64 " %s%s, and '%s' of '%s' needs %" PRId64, room,
            param->type->target->category == TYPE_VOID ? "byte" : "element", plural((size_t)room),
            subject_name(contract, param->index), contract->op->name, length);
        diagnostic->op = contract->op->name;
        diagnostic->param = *param->name ? param->name : NULL;
        add_note(check, diagnostic, entry_argument(param->entry, KEY_LENGTH)->key_span,
                 "the clause is length = %s", param->entry->length);
    }
}

static void check_call(Check *check, Node *call, Value *arguments)
{
    Unit *unit = check->unit;
    Op *op = unit_function(unit, call->name)->op;
    Contract *contract = resolution_of(unit, op)->contract;
    const Signature *signature = signature_of(unit, op->annotation->function);
    if (!contract || call->arguments.count != signature->params.count)
        return;

    bool can_tell = false;
    for (size_t i = 0; i < signature->params.count; i++) {
        arguments[i] = value_as(arguments[i], signature->params.items[i].type);
        can_tell =
            can_tell || arguments[i].kind != VALUE_UNKNOWN || contract->params.items[i].length;
    }
    if (!can_tell)
        return;
    Verdict verdict = verdict_on(unit, contract, arguments);
    if (!verdict.message) {
        check_rooms(check, contract, call, verdict.lengths);
        return;
    }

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
    .summary =
        "A call has a constant argument that the op would refuse, or an array that is too short.",
    .explanation =
        "Arguments whose values are certain go through the runtime's own checks: NULL, literals,\n"
        "constant expressions, const objects, and locals that have not escaped. The op's profile "
        "applies if\n"
        "the op is defined in this file or the flags name one; otherwise only what no built-in\n"
        "profile allows is reported. A clause is true, false or unknown; only the false is "
        "reported.\nAn array, a compound literal or a constant offset into one is held to its "
        "parameter's length.",
    .check_unit = check_bodies,
};
