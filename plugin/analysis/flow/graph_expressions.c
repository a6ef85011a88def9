/* Takes the control flow out of expressions, into blocks of the graph. */
#include "analysis/flow/constant.h"
#include "analysis/flow/graph_builder.h"

static bool is_logical(const Node *node)
{
    return node->kind == NODE_BINARY && (node->op == OPERATOR_AND || node->op == OPERATOR_OR);
}

static bool is_comma(const Node *node)
{
    return node->kind == NODE_BINARY && node->op == OPERATOR_COMMA;
}

static const Function *callee_of(const Unit *unit, const Node *node)
{
    return node->kind == NODE_CALL ? unit_function(unit, node->name) : NULL;
}

static const Variable *new_temporary(GraphBuilder *builder, Node *node)
{
    Variable *variable = NEW(builder->arena, Variable);
    *variable =
        (Variable){.name = format_string(builder->arena, "%%%zu", ++builder->temporary_count),
                   .type = node_typed(builder->unit, node)->type,
                   .is_automatic = true};
    return variable;
}

/* Evaluates a node into a variable, or for its effects if that is NULL. */
static void lower_into(GraphBuilder *builder, Node *node, const Variable *variable)
{
    if (!variable) {
        lower_effects(builder, node);
        return;
    }
    lower_operands(builder, node);
    add_step(builder, (Step){STEP_SET, node, variable, 0});
}

/* An &&, an || or a ?:. */
static void lower_choice(GraphBuilder *builder, Node *node, const Variable *result)
{
    Block *branches[] = {new_block(builder), new_block(builder)}, *after = new_block(builder);
    Node *values[] = {node->then, node->otherwise};
    lower_condition(builder, is_logical(node) ? node : node->condition, branches[0], branches[1]);
    for (int i = 0; i < 2; i++) {
        builder->current = branches[i];
        if (values[i])
            lower_into(builder, values[i], result);
        else if (result)
            add_step(builder, (Step){STEP_SET, NULL, result, i == 0});
        jump_to(builder, after);
    }
    builder->current = after;
}

/* The value of a statement expression is that of its last statement. */
static void lower_statements(GraphBuilder *builder, const Node *block, const Variable *result)
{
    if (result)
        add_step(builder, (Step){.kind = STEP_DECLARE, .variable = result});
    EACH (statement, block->children) {
        if (statement == &LAST(block->children) && (*statement)->kind >= NODE_NUMBER)
            lower_into(builder, *statement, result);
        else
            lower_statement(builder, *statement);
    }
}

/* An operator that the reader cannot name may be an assignment, or may skip its right side. */
static bool is_unknown(const Node *node)
{
    return node->kind == NODE_UNKNOWN || node->kind == NODE_SELECTION ||
           ((node->kind == NODE_BINARY || node->kind == NODE_UNARY) &&
            node->op == OPERATOR_UNKNOWN);
}

static bool has_own_flow(const Node *node)
{
    return is_logical(node) || is_comma(node) || is_unknown(node) ||
           node->kind == NODE_CONDITIONAL || node->kind == NODE_STATEMENTS;
}

static void lower_own_flow(GraphBuilder *builder, Node *node, const Variable *result)
{
    if (is_unknown(node)) {
        lower_unknown(builder, node);
        if (result)
            add_step(builder, (Step){.kind = STEP_DECLARE, .variable = result});
    } else if (is_comma(node)) {
        lower_effects(builder, node->lhs);
        lower_into(builder, node->rhs, result);
    } else if (node->kind == NODE_STATEMENTS) {
        lower_statements(builder, node->body, result);
    } else {
        lower_choice(builder, node, result);
    }
}

void lower_operands(GraphBuilder *builder, Node *node)
{
    if (has_own_flow(node)) {
        const Variable *result = new_temporary(builder, node);
        lower_own_flow(builder, node, result);
        node->result = result;
        return;
    }
    EACH (child, node->children)
        lower_operands(builder, *child);

    if (never_returns(builder->unit, callee_of(builder->unit, node)))
        end_block(builder, EXIT_STOP, node);
}

void lower_effects(GraphBuilder *builder, Node *node)
{
    Node *bare = node_without_casts(node);
    if (has_own_flow(bare)) {
        lower_own_flow(builder, bare, NULL);
        return;
    }
    lower_operands(builder, bare);
    add_step(builder, (Step){.kind = STEP_EVALUATE, .node = bare});
}

static bool is_truth_value(const Node *node)
{
    return is_logical(node) || (node->kind == NODE_UNARY && node->op == OPERATOR_NOT) ||
           (node->kind == NODE_BINARY && operator_compares(node->op));
}

Node *tested_part(Unit *unit, Node *node)
{
    for (;;) {
        const Function *callee = callee_of(unit, node);
        if (callee && starts_with(callee->name, "__builtin_expect") && node->arguments.count > 0) {
            node = node->arguments.items[0];
            continue;
        }
        if (node_without_casts(node) == node)
            return node;
        const Type *to = node_typed(unit, node)->type;
        const Type *from = node_typed(unit, node->operand)->type;
        bool keeps_truth = to->category == TYPE_BOOL || is_truth_value(node_without_casts(node)) ||
                           (to->category == TYPE_POINTER && from->category == TYPE_POINTER) ||
                           (to->bits >= from->bits && from->bits > 0 &&
                            (from->category != TYPE_REAL || to->category == TYPE_REAL));
        if (!keeps_truth)
            return node;
        node = node->operand;
    }
}

void lower_condition(GraphBuilder *builder, Node *condition, Block *if_true, Block *if_false)
{
    Node *node = tested_part(builder->unit, condition);
    if (node->kind == NODE_UNARY && node->op == OPERATOR_NOT) {
        lower_condition(builder, node->operand, if_false, if_true);
    } else if (is_logical(node)) {
        Block *second = new_block(builder);
        bool needs_both = node->op == OPERATOR_AND;
        lower_condition(builder, node->lhs, needs_both ? second : if_true,
                        needs_both ? if_false : second);
        builder->current = second;
        lower_condition(builder, node->rhs, if_true, if_false);
    } else if (is_comma(node)) {
        lower_effects(builder, node->lhs);
        lower_condition(builder, node->rhs, if_true, if_false);
    } else {
        Truth truth = constant_truth(builder->unit, node);
        if (truth != TRUTH_UNKNOWN) {
            if (node->children.count > 0)
                lower_effects(builder, node);
            jump_to(builder, truth == TRUTH_TRUE ? if_true : if_false);
            return;
        }
        lower_operands(builder, node);
        Block *block = end_block(builder, EXIT_BRANCH, node);
        add_edge(builder, block, if_true);
        add_edge(builder, block, if_false);
    }
}
