#include "analysis/verdict.h"
#include "contract/annotation.h"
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

static Verdict verdict_on(Unit *unit, const Op *op, const Value *arguments)
{
    const char *name = unit->profile ? unit->profile : "";
    if (op->definition || *name)
        return judge_call(unit, op, arguments,
                          profile_named(name) ? profile_named(name) : &LOOSEST);

    /* The op is compiled elsewhere, under any profile. */
    Verdict usual = judge_call(unit, op, arguments, builtin_profile(0));
    for (size_t i = 1; usual.message && builtin_profile(i); i++) {
        if (!judge_call(unit, op, arguments, builtin_profile(i)).message)
            return (Verdict){0};
    }
    return usual;
}

static void check_call(Check *check, Node *call, const Op *op)
{
    Unit *unit = check->unit;
    const Signature *signature = signature_of(unit, op->annotation->function);
    if (op->has_error || call->children.count != signature->params.count + 1)
        return;

    Value *arguments = NEW_ARRAY(check->arena, Value, signature->params.count);
    bool is_any_known = false;
    for (size_t i = 0; i < signature->params.count; i++) {
        arguments[i] = value_as(value_of(unit, call->children.items[i + 1], NULL),
                                signature->params.items[i].type);
        is_any_known = is_any_known || arguments[i].kind != VALUE_UNKNOWN;
    }
    Verdict verdict = is_any_known ? verdict_on(unit, op, arguments) : (Verdict){0};
    if (!verdict.message)
        return;

    Span span = node_details(unit, call->children.items[verdict.param + 1])->span;
    const Entry *entry = &op->annotation->entries.items[verdict.param];
    const char *name = signature->params.items[verdict.param].name;
    Diagnostic *diagnostic = report(check, span, "this call would be refused: %s", verdict.message);
    diagnostic->op = op->name;
    diagnostic->param = *name ? name : NULL;
    add_note(check, diagnostic, entry->span, "the parameter's kind is %s",
             entry_text(check->arena, entry));
}

static bool calls_op(const Unit *unit, const Node *node)
{
    const Function *callee = node->kind == NODE_CALL ? unit_function(unit, node->name) : NULL;
    if (callee && callee->op)
        return true;
    EACH (child, node->children) {
        if (calls_op(unit, *child))
            return true;
    }
    return false;
}

/* Whether a constant condition keeps this part of the node from running. */
static bool is_dead(Unit *unit, Node *node, size_t part)
{
    bool is_choice = node->kind == NODE_IF || node->kind == NODE_CONDITIONAL;
    bool is_while = node->kind == NODE_LOOP && node->children.count == 2;
    if (part == 0 || !(is_choice || is_while || node->kind == NODE_BINARY))
        return false;
    int truth = constant_truth(unit, node->children.items[0]);
    if (truth < 0 || is_choice || is_while)
        return truth == (part == 2);
    return equal(node_details(unit, node)->name, truth ? "||" : "&&");
}

/* Whether the statement surely does not go on to the next. */
static bool leaves(Unit *unit, Node *statement)
{
    size_t count = statement->children.count;
    if (statement->kind == NODE_BLOCK)
        return count > 0 && leaves(unit, LAST(statement->children));
    if (statement->kind == NODE_IF)
        return count > 1 && leaves(unit, statement->children.items[1]) &&
               constant_truth(unit, statement->children.items[0]) == 1;
    return statement->kind == NODE_RETURN || statement->kind == NODE_JUMP;
}

static void check_calls(Check *check, Node *node)
{
    Unit *unit = check->unit;
    if (node->kind == NODE_UNEVALUATED || !calls_op(unit, node))
        return;
    const Function *callee = node->kind == NODE_CALL ? unit_function(unit, node->name) : NULL;
    if (callee && callee->op)
        check_call(check, node, callee->op);
    bool is_reached = true;
    for (size_t i = 0; i < node->children.count; i++) {
        Node *part = node->children.items[i];
        is_reached = is_reached || part->kind == NODE_LABEL;
        if (is_reached && !is_dead(unit, node, i))
            check_calls(check, part);
        is_reached = is_reached && !(node->kind == NODE_BLOCK && leaves(unit, part));
    }
}

static void check_bodies(Check *check)
{
    Unit *unit = check->unit;
    if (unit->ops.count == 0)
        return;
    EACH (function, unit->functions) {
        const Source *source = (*function)->span.source;
        if ((*function)->is_definition && source && !source->is_system)
            check_calls(check, body_to_search(unit, *function));
    }
}

const Rule rule_argument = {
    .id = RULE_PREFIX "argument",
    .level = LEVEL_WARNING,
    .summary = "A call has a constant argument that the op would refuse.",
    .explanation =
        "Arguments whose values are certain go through the runtime's own checks: NULL, literals,\n"
        "constant expressions, compound literals and const objects. The op's profile applies if\n"
        "the op is defined in this file or the flags name one; otherwise only what no built-in\n"
        "profile allows is reported.",
    .check_unit = check_bodies,
};
