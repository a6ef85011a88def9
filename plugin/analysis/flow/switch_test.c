#include "analysis/flow/switch_test.h"

enum { MOST_CASES = 32 };

static bool is_label(const Node *node)
{
    return node->kind == NODE_CASE || node->kind == NODE_DEFAULT;
}

/* One of the enclosing switch's, as in Duff's device. */
static bool has_label(const Node *node)
{
    for (size_t i = 0; node->kind != NODE_SWITCH && i < node->children.count; i++) {
        if (has_label(node->children.items[i]))
            return true;
    }
    return is_label(node) || node->is_cut_short;
}

static Node *made_up(Unit *unit, Node *lhs, Operator op, Node *rhs)
{
    static const Type TRUTH = {.category = TYPE_INTEGER, .bits = 32, .is_signed = true};
    Node *node = NEW(unit->arena, Node);
    *node = (Node){
        .kind = NODE_BINARY, .op = op, .has_details = true, .has_span = true, .type = &TRUTH};
    PUSH(unit->arena, node->children, lhs);
    PUSH(unit->arena, node->children, rhs);
    node_finish(node);
    return node;
}

SwitchTest switch_as_test(Unit *unit, Node *statement)
{
    SwitchTest test = {0};
    Nodes cases = {0};
    if (statement->body->kind != NODE_BLOCK)
        return test;
    EACH (child, statement->body->children) {
        size_t before = cases.count;
        bool is_default = false;
        Node *node = *child;
        for (; is_label(node); node = node->body) {
            is_default = is_default || node->kind == NODE_DEFAULT;
            if (node->kind == NODE_CASE)
                PUSH(unit->arena, cases, node);
        }
        if (has_label(node))
            return (SwitchTest){0};
        cases.count = is_default ? before : cases.count;
        test.otherwise = is_default ? node : test.otherwise;
    }
    if (!test.otherwise || cases.count > MOST_CASES)
        return (SwitchTest){0};
    EACH (label, cases) {
        if ((*label)->rhs)
            return (SwitchTest){0};
        Node *matches = made_up(unit, statement->value, OPERATOR_EQUAL, (*label)->lhs);
        test.condition =
            test.condition ? made_up(unit, test.condition, OPERATOR_OR, matches) : matches;
    }
    return test;
}
