/* Follows the flow graph on the assumption that the parameter is NULL. It keeps the values of the
 * local numbers and pointers that this decides, such as an alias or a flag that remembers a test.
 * Whatever is not understood counts as a way to succeed. */
#include "analysis/nullness.h"

#include "analysis/constant.h"
#include "analysis/graph.h"
#include "analysis/names.h"
#include "analysis/variables.h"

enum { DEEPEST_CALL = 32, MOST_VARIABLES = 32 };

#define ERROR_WORDS                                                                                \
    "err error errors fail failed failure invalid bad einval efault nullptr null false"

/* From a function with such a name, false or NULL is an answer. */
#define QUERY_WORDS "is has can get find lookup null supports supported valid equal"

typedef struct {
    bool is_known;
    bool is_the_null; /* it comes from the parameter */
    int64_t value;
} Known;

typedef struct {
    bool is_reached;
    Known variables[MOST_VARIABLES];
} State;

/* What a function may do, given that NULL. If it can neither succeed nor fail, it crashes. */
typedef struct {
    bool is_done;
    bool may_succeed, may_fail, tests_it;
    Known result; /* if it is always the same */
} Outcome;

typedef struct {
    Unit *unit;
    Function *function;
    unsigned depth;
    Map escaping; /* variables, which are not kept */
    Map slots;
    State state;
    bool has_crashed, callee_fails;
    Outcome outcome;
} Follower;

static const Known UNKNOWN = {0};
static const Outcome *outcome_of(Unit *unit, Function *definition, size_t param, unsigned depth);
static Known evaluate(Follower *follower, Node *node);

static Known known(int64_t value)
{
    return (Known){.is_known = true, .value = value};
}

static Known meet(Known a, Known b)
{
    if (!a.is_known || !b.is_known || a.value != b.value)
        return UNKNOWN;
    return (Known){true, a.is_the_null && b.is_the_null, a.value};
}

/* Where the variable's value is kept, or NULL. Only one that is given a known value takes room. */
static Known *slot_of(Follower *follower, const Variable *variable, bool is_needed)
{
    if (!variable || !is_plain_local(variable, &follower->escaping))
        return NULL;
    size_t *slot = MAP_GET(&follower->slots, variable);
    if (!slot && is_needed && follower->slots.count < MOST_VARIABLES) {
        slot = MAP_SLOT(follower->unit->arena, &follower->slots, variable, size_t);
        *slot = follower->slots.count - 1;
    }
    return slot ? &follower->state.variables[*slot] : NULL;
}

static void assign(Follower *follower, const Variable *variable, Known value)
{
    Known *slot = slot_of(follower, variable, value.is_known);
    if (slot)
        *slot = value;
}

static Known follow(Follower *follower, Known pointer)
{
    follower->has_crashed = follower->has_crashed || pointer.is_the_null;
    return UNKNOWN;
}

/* Taking the address of a field reads nothing, and the first field's may be tested later. */
static void evaluate_address(Follower *follower, Node *node)
{
    Node *place = node_without_casts(node);
    while (place->kind == NODE_MEMBER && !place->result)
        place = node_without_casts(place->operand);
    EACH (child, place->children) {
        if (!place->result)
            evaluate(follower, *child);
    }
}

static Known evaluate_unary(Follower *follower, Node *node)
{
    if (node->op == OPERATOR_ADDRESS) {
        evaluate_address(follower, node->operand);
        return UNKNOWN;
    }
    Known operand = evaluate(follower, node->operand);
    if (node->op == OPERATOR_INCREMENT || node->op == OPERATOR_DECREMENT)
        assign(follower, node_without_casts(node->operand)->variable, UNKNOWN);
    follower->outcome.tests_it |= node->op == OPERATOR_NOT && operand.is_the_null;
    if (node->op == OPERATOR_NOT && operand.is_known)
        return known(!operand.value);
    return node->op == OPERATOR_DEREFERENCE ? follow(follower, operand) : UNKNOWN;
}

static Known evaluate_binary(Follower *follower, Node *node)
{
    Known left = evaluate(follower, node->lhs), right = evaluate(follower, node->rhs);
    if (node->kind == NODE_ASSIGN) {
        right = node->op == OPERATOR_ASSIGN ? right : UNKNOWN;
        assign(follower, node_without_casts(node->lhs)->variable, right);
        return node_without_casts(node->lhs)->kind == NODE_MEMBER && right.value != 0 ? UNKNOWN
                                                                                      : right;
    }
    if (!left.is_known || !right.is_known ||
        (node->op != OPERATOR_EQUAL && node->op != OPERATOR_NOT_EQUAL))
        return UNKNOWN;
    follower->outcome.tests_it |= left.is_the_null || right.is_the_null;
    return known((left.value == right.value) == (node->op == OPERATOR_EQUAL));
}

static Known evaluate_call(Follower *follower, Node *call)
{
    Unit *unit = follower->unit;
    Function *first = unit_function(unit, call->name), *definition = definition_of(first);
    Known result = UNKNOWN;
    bool fails = false;
    if (call->name &&
        is_one_of(call->name,
                  "__builtin_constant_p __builtin_object_size __builtin_dynamic_object_size "
                  "__builtin_classify_type __builtin_assume"))
        return UNKNOWN;
    evaluate(follower, call->callee);
    for (size_t i = 0; i < call->arguments.count; i++) {
        if (!evaluate(follower, call->arguments.items[i]).is_the_null || !first)
            continue;
        /* memcpy and its like say nonnull, but programs pass them NULL with a size of 0. */
        follower->has_crashed |=
            is_declared_nonnull(unit, first, i) &&
            !name_has(unit->arena, first->name, "memcpy memmove memset memcmp");
        const Outcome *own = definition && follower->depth < DEEPEST_CALL
                                 ? outcome_of(unit, definition, i, follower->depth + 1)
                                 : NULL;
        if (own && own->is_done) {
            follower->has_crashed |= !own->may_succeed && !own->may_fail;
            follower->outcome.tests_it |= own->tests_it;
            fails = fails || !own->may_succeed;
            result = own->result.is_known ? known(own->result.value) : result;
        }
    }
    follower->callee_fails = fails;
    return result;
}

/* A cast keeps a 0, and any value that a byte holds. */
static Known converted(Follower *follower, Known value, Node *cast)
{
    if (!value.is_known || value.value == 0)
        return value;
    const Type *type = node_details(follower->unit, cast)->type;
    if (type->category == TYPE_BOOL)
        return known(1);
    bool fits = value.value > 0 ? value.value <= INT8_MAX
                                : type->is_signed && type->bits >= 32 && value.value >= INT32_MIN;
    return type_is_integer(type) && fits ? value : UNKNOWN;
}

static Known evaluate(Follower *follower, Node *node)
{
    const Known *slot = slot_of(follower, node->result ? node->result : node->variable, false);
    if (node->result || slot)
        return slot ? *slot : UNKNOWN;
    if (node_details(follower->unit, node)->is_constant && node->type->category != TYPE_REAL &&
        node_without_casts(node)->kind != NODE_ASSIGN)
        return known((int64_t)node->integer);

    /* An array or a function that a pointer leads to is only an address. */
    bool is_reached_through = node->kind == NODE_MEMBER || node->kind == NODE_INDEX ||
                              (node->kind == NODE_UNARY && node->op == OPERATOR_DEREFERENCE);
    if (is_reached_through && (node->type->is_array || node->type->category == TYPE_FUNCTION)) {
        evaluate_address(follower, node);
        return UNKNOWN;
    }
    switch (node->kind) {
    case NODE_NULL: return known(0);
    case NODE_CAST: return converted(follower, evaluate(follower, node->operand), node);
    case NODE_UNARY: return evaluate_unary(follower, node);
    case NODE_BINARY:
    case NODE_ASSIGN: return evaluate_binary(follower, node);
    case NODE_CALL: return evaluate_call(follower, node);
    case NODE_INDEX:
        evaluate(follower, node->rhs);
        return follow(follower, evaluate(follower, node->lhs));
    case NODE_MEMBER: return follow(follower, evaluate(follower, node->operand));
    default:
        EACH (child, node->children)
            evaluate(follower, *child);
        return UNKNOWN;
    }
}

static bool assigns(const Block *block)
{
    EACH (step, block->steps) {
        if (step->kind == STEP_EVALUATE && step->node->kind == NODE_ASSIGN)
            return true;
    }
    return false;
}

/* Whether the value that a block returns says that the call failed. */
static bool returns_error(Follower *follower, const Block *block, int64_t value)
{
    Unit *unit = follower->unit;
    Node *bare = node_bare(unit, block->node);
    TypeCategory result = signature_of(unit, follower->function)->result->category;

    /* The last statement of a function usually returns its success. */
    const Node *last = LAST(body_of(unit, follower->function)->children);
    Value usual = last->kind == NODE_RETURN && last->value ? value_of(unit, last->value)
                                                           : (Value){.kind = VALUE_UNKNOWN};
    if (result == TYPE_REAL || (value_is_number(usual) && (int64_t)usual.integer == value))
        return false;
    if (!value_is_number(value_of(unit, block->node)))
        return value < 0;
    if (value_is_number(usual) && usual.integer == 0 && result == TYPE_INTEGER &&
        bare->kind != NODE_NAME && !assigns(block))
        return true;
    if (result == TYPE_POINTER || result == TYPE_BOOL)
        return value == 0 && !name_has(unit->arena, follower->function->name, QUERY_WORDS);
    const char *word = span_string(unit->arena, span_at(bare->span.source, bare->span.begin));
    return value < 0 || name_has(unit->arena, word, ERROR_WORDS);
}

static void note_return(Follower *follower, const Block *block, Known value)
{
    Outcome *outcome = &follower->outcome;
    bool forwards = block->node && node_without_casts(block->node)->kind == NODE_CALL;
    bool fails = !block->is_uncertain && block->node &&
                 (forwards ? follower->callee_fails
                           : value.is_known && returns_error(follower, block, value.value));
    outcome->result =
        outcome->may_succeed || outcome->may_fail ? meet(outcome->result, value) : value;
    outcome->may_fail |= fails;
    outcome->may_succeed |= !fails;
}

/* Runs a block on the follower's state, and returns the value of its exit's node. */
static Known run_block(Follower *follower, const Block *block)
{
    follower->has_crashed = false;
    EACH (step, block->steps) {
        Known value = step->kind == STEP_SET && !step->node ? known(step->constant) : UNKNOWN;
        if (step->node && step->kind != STEP_UNKNOWN)
            value = evaluate(follower, step->node);
        assign(follower, step->variable, value);
    }
    Known value = block->node ? evaluate(follower, block->node) : UNKNOWN;
    follower->outcome.tests_it |= block->exit == EXIT_BRANCH && value.is_the_null;
    follower->has_crashed = follower->has_crashed && !block->is_uncertain;
    return value;
}

/* Returns whether that changed what is known on entry to the block. */
static bool merge_into(State *entry, const State *state)
{
    bool has_changed = !entry->is_reached;
    if (has_changed)
        *entry = *state;
    for (size_t i = 0; i < MOST_VARIABLES; i++) {
        Known before = entry->variables[i], after = meet(before, state->variables[i]);
        has_changed |= before.is_known != after.is_known || before.is_the_null != after.is_the_null;
        entry->variables[i] = after;
    }
    return has_changed;
}

/* Only a long chain of backward gotos takes more, and then nothing is concluded. */
enum { MOST_PASSES = 64 };

/* Returns whether a loop has to be followed again. */
static bool follow_graph(Follower *follower, const Graph *graph, State *entries)
{
    bool needs_another_pass = false;
    follower->outcome = (Outcome){0};
    EACH (each, graph->blocks) {
        const Block *block = *each;
        follower->state = entries[block->number];
        Known value = follower->state.is_reached ? run_block(follower, block) : UNKNOWN;
        if (!follower->state.is_reached || follower->has_crashed)
            continue;
        if (block->exit == EXIT_RETURN)
            note_return(follower, block, value);
        for (size_t i = 0; i < block->edges.count; i++) {
            const Block *next = block->edges.items[i].to;
            if (block->exit != EXIT_BRANCH || !value.is_known || (value.value != 0) == (i == 0))
                needs_another_pass |= merge_into(&entries[next->number], &follower->state) &&
                                      next->number <= block->number;
        }
    }
    return needs_another_pass;
}

/* With no such parameter, it is what the function may do whatever it is given. A function that is
 * still being followed, further up a chain of calls, is not done. */
static const Outcome *outcome_of(Unit *unit, Function *definition, size_t param, unsigned depth)
{
    const uintptr_t key[] = {(uintptr_t)definition, param};
    Outcome *outcome = MAP_GET(&unit->null_outcomes, key);
    if (outcome)
        return outcome;
    outcome = MAP_SLOT(unit->arena, &unit->null_outcomes, key, Outcome);

    const Graph *graph = graph_of(unit, definition);
    Locals locals = locals_of(unit, definition);
    Follower follower = {.unit = unit,
                         .function = definition,
                         .depth = depth,
                         .escaping = locals.escaping,
                         .state.is_reached = true};
    EACH (variable, locals.params) {
        if ((*variable)->param == param + 1 && (*variable)->type->category == TYPE_POINTER)
            assign(&follower, *variable, (Known){true, true, 0});
    }
    Arena scratch = {0};
    State *entries = NEW_ARRAY(&scratch, State, graph->blocks.count);
    entries[0] = follower.state;
    bool is_settled = false;
    for (int pass = 0; !is_settled && pass < MOST_PASSES; pass++)
        is_settled = !follow_graph(&follower, graph, entries);
    arena_free(&scratch);
    *outcome =
        graph->is_incomplete || !is_settled ? (Outcome){.may_succeed = true} : follower.outcome;
    outcome->is_done = true;
    return outcome;
}

Nullness nullness_of(Unit *unit, Function *definition, size_t param)
{
    if (is_declared_nonnull(unit, definition, param))
        return NULL_IS_REFUSED;
    const Outcome *outcome = outcome_of(unit, definition, param, 0);
    if (outcome->may_succeed)
        return outcome->tests_it ? NULL_IS_TOLERATED : NULL_IS_UNDECIDED;

    /* A body that fails whatever it is given, such as an unsupported op, says nothing. */
    size_t none = signature_of(unit, definition)->params.count;
    return outcome_of(unit, definition, none, 0)->may_succeed ? NULL_IS_REFUSED : NULL_IS_UNDECIDED;
}
