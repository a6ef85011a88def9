#include "model/node.h"

#include <stddef.h>
#include <string.h>

#define ROLE(field) offsetof(Node, field)
#define ANY SIZE_MAX

/* How many children each kind has, and the fields that the first of them go to. */
static const struct {
    const char *name;
    size_t fewest, most;
    size_t roles[3];
} SHAPES[NODE_KINDS] = {
    [NODE_UNKNOWN] = {"unknown", 0, ANY, {0}},
    [NODE_SELECTION] = {"unknown", 0, ANY, {0}},
    [NODE_EMPTY] = {"empty", 0, 0, {0}},
    [NODE_STUB] = {"stub", 0, 0, {0}},
    [NODE_BLOCK] = {"block", 0, ANY, {0}},
    [NODE_DECLARATION] = {"declare", 0, ANY, {0}},
    [NODE_VARIABLE] = {"variable", 0, 1, {ROLE(value)}},
    [NODE_IF] = {"if", 2, 3, {ROLE(condition), ROLE(then), ROLE(otherwise)}},
    [NODE_WHILE] = {"while", 2, 2, {ROLE(condition), ROLE(body)}},
    [NODE_DO] = {"do", 2, 2, {ROLE(body), ROLE(condition)}},
    [NODE_FOR] = {"for", 1, 4, {0}},
    [NODE_SWITCH] = {"switch", 2, 2, {ROLE(value), ROLE(body)}},
    [NODE_CASE] = {"case", 2, 3, {ROLE(lhs)}},
    [NODE_DEFAULT] = {"default", 1, 1, {ROLE(body)}},
    [NODE_LABEL] = {"label", 1, 1, {ROLE(body)}},
    [NODE_GOTO] = {"goto", 0, 1, {ROLE(value)}},
    [NODE_BREAK] = {"break", 0, 0, {0}},
    [NODE_CONTINUE] = {"continue", 0, 0, {0}},
    [NODE_RETURN] = {"return", 0, 1, {ROLE(value)}},
    [NODE_NUMBER] = {"number", 0, 0, {0}},
    [NODE_NULL] = {"null", 0, 0, {0}},
    [NODE_STRING] = {"string", 0, 0, {0}},
    [NODE_NAME] = {"name", 0, 0, {0}},
    [NODE_CAST] = {"cast", 1, 1, {ROLE(operand)}},
    [NODE_UNARY] = {"unary", 1, 1, {ROLE(operand)}},
    [NODE_BINARY] = {"binary", 2, 2, {ROLE(lhs), ROLE(rhs)}},
    [NODE_ASSIGN] = {"assign", 2, 2, {ROLE(lhs), ROLE(rhs)}},
    [NODE_CONDITIONAL] = {"choose", 3, 3, {ROLE(condition), ROLE(then), ROLE(otherwise)}},
    [NODE_CALL] = {"call", 1, ANY, {ROLE(callee)}},
    [NODE_MEMBER] = {"member", 1, 1, {ROLE(operand)}},
    [NODE_INDEX] = {"index", 2, 2, {ROLE(lhs), ROLE(rhs)}},
    [NODE_LIST] = {"list", 0, ANY, {0}},
    [NODE_DESIGNATED] = {"designated", 2, ANY, {0}},
    [NODE_FIELD] = {"field", 0, 0, {0}},
    [NODE_LITERAL] = {"literal", 1, 1, {ROLE(operand)}},
    [NODE_STATEMENTS] = {"statements", 1, 1, {ROLE(body)}},
    [NODE_UNEVALUATED] = {"unevaluated", 0, 0, {0}},
};

const char *node_kind_name(NodeKind kind)
{
    return SHAPES[kind].name;
}

void node_set_operator(Node *node, const char *spelling)
{
    Token token = {TOKEN_PUNCTUATOR, spelling, strlen(spelling)};
    if (node->kind == NODE_UNARY) {
        node->op = unary_operator(token);
        return;
    }
    node->op = binary_operator(token);
    if (node->op == OPERATOR_UNKNOWN && ends_with(spelling, "=")) {
        token.size--;
        node->op = binary_operator(token);
        node->kind = NODE_ASSIGN;
    } else if (node->op == OPERATOR_ASSIGN) {
        node->kind = NODE_ASSIGN;
    }
}

static void name_parts_of_for(Node *node)
{
    if ((size_t)__builtin_popcount(node->for_parts) + 1 != node->children.count) {
        node->kind = NODE_UNKNOWN;
        return;
    }
    Node **next = node->children.items;
    node->init = node->for_parts & FOR_INIT ? *next++ : NULL;
    node->condition = node->for_parts & FOR_CONDITION ? *next++ : NULL;
    node->step = node->for_parts & FOR_STEP ? *next++ : NULL;
    node->body = *next;
}

static void recognize_stub(Node *node)
{
    const Node *first = node->body->children.count ? node->body->children.items[0] : NULL;
    if (first && first->kind == NODE_DECLARATION && first->name)
        *node = (Node){.kind = NODE_STUB, .name = first->name, .native = node->native};
}

void node_finish(Node *node)
{
    if (node->kind == NODE_UNEVALUATED || node->kind == NODE_NAME)
        node->children.count = 0;
    size_t count = node->children.count;
    if (count < SHAPES[node->kind].fewest || count > SHAPES[node->kind].most)
        node->kind = NODE_UNKNOWN;
    const size_t *roles = SHAPES[node->kind].roles;
    for (size_t i = 0; i < count && i < COUNT(SHAPES->roles) && roles[i]; i++)
        *(Node **)((char *)node + roles[i]) = node->children.items[i];

    switch (node->kind) {
    case NODE_FOR: name_parts_of_for(node); break;
    case NODE_DO: recognize_stub(node); break;
    case NODE_DESIGNATED: node->value = LAST(node->children); break;
    case NODE_CALL: node->arguments = (Nodes){node->children.items + 1, count - 1, 0}; break;
    case NODE_CASE:
        node->rhs = count == 3 ? node->children.items[1] : NULL;
        node->body = LAST(node->children);
        break;
    default: break;
    }
}

Node *node_without_casts(Node *node)
{
    while (node->kind == NODE_CAST || (node->kind == NODE_UNARY && node->op == OPERATOR_EXTENSION))
        node = node->operand;
    return node;
}

bool node_assigns(const Node *node)
{
    return node->kind == NODE_ASSIGN || node->op == OPERATOR_INCREMENT ||
           node->op == OPERATOR_DECREMENT;
}

const char *library_name(const char *name)
{
    return starts_with(name, "__builtin_") ? name + strlen("__builtin_") : name;
}
