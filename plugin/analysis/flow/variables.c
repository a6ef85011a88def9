#include "analysis/flow/variables.h"

#include "analysis/flow/graph.h"

typedef struct {
    Unit *unit;
    Locals locals;
} Search;

static void escape(Search *search, const Variable *variable)
{
    if (variable)
        MAP_SLOT(search->unit->arena, &search->locals.escaping, variable, char);
}

/* A variable that is read stands under a cast that is not written, and so covers the same text.
 * Any other may be bound to a reference, also through parentheses, a ?: or an assignment. */
static void escape_if_bound(Search *search, Node *node, bool is_surely_bound)
{
    Unit *unit = search->unit;
    for (; node->kind == NODE_CAST; node = node->operand) {
        Span outer = node_details(unit, node)->span,
             inner = node_details(unit, node->operand)->span;
        bool is_implicit = outer.begin == inner.begin && outer.end == inner.end;
        if (!is_surely_bound && is_implicit && node->operand->kind == NODE_NAME)
            return;
    }
    if (node->kind == NODE_CONDITIONAL) {
        escape_if_bound(search, node->then, is_surely_bound);
        escape_if_bound(search, node->otherwise, is_surely_bound);
    } else if (node->kind == NODE_ASSIGN ||
               (node->kind == NODE_BINARY && node->op == OPERATOR_COMMA)) {
        escape_if_bound(search, node->kind == NODE_ASSIGN ? node->lhs : node->rhs, is_surely_bound);
    }
    escape(search, node->kind == NODE_NAME ? node->variable : NULL);
}

/* What is only read stands under a cast. */
static bool is_bound_for_writing(Unit *unit, Node *node)
{
    bool is_place = (node->kind == NODE_NAME && node->variable) || node->kind == NODE_MEMBER ||
                    node->kind == NODE_INDEX ||
                    (node->kind == NODE_UNARY && node->op == OPERATOR_DEREFERENCE);
    const Type *type = is_place ? node_typed(unit, node)->type : NULL;
    return type && !type->is_const && type->category != TYPE_FUNCTION;
}

static void note_param(Search *search, const Variable *param)
{
    EACH (known, search->locals.params) {
        if (*known == param)
            return;
    }
    PUSH(search->unit->arena, search->locals.params, param);
}

static void search_node(Search *search, Node *node, bool is_in_unknown)
{
    const Variable *variable = node->variable;
    if (variable && variable->param)
        note_param(search, variable);
    if (is_in_unknown)
        escape(search, variable);
    if (node->kind == NODE_UNARY && node->op == OPERATOR_ADDRESS)
        escape_if_bound(search, node->operand, true);
    if (node->kind == NODE_ASSIGN && node_without_casts(node->lhs)->kind != NODE_NAME)
        escape_if_bound(search, node->lhs, true);

    bool may_bind = search->unit->is_cxx &&
                    (node->kind == NODE_CALL || node->kind == NODE_LIST ||
                     (node->kind == NODE_VARIABLE && variable && !variable->is_automatic));
    is_in_unknown = is_in_unknown || node->kind == NODE_UNKNOWN || node->kind == NODE_SELECTION;
    EACH (child, node->children) {
        if (may_bind)
            escape_if_bound(search, *child, false);
        if (may_bind && node->kind != NODE_LIST)
            search->locals.binds_reference |= is_bound_for_writing(search->unit, *child);
        search_node(search, *child, is_in_unknown);
    }
    /* An operator that the reader cannot name may be an assignment. */
    if (node->op == OPERATOR_UNKNOWN && (node->kind == NODE_BINARY || node->kind == NODE_UNARY))
        escape(search, node_without_casts(node->children.items[0])->variable);
}

Locals locals_of(Unit *unit, Function *definition)
{
    Search search = {.unit = unit};
    search_node(&search, body_of(unit, definition), false);
    return search.locals;
}

bool is_plain_local(const Variable *variable, const Map *escaping)
{
    const Type *type = variable->type;
    bool is_scalar =
        type->bits > 0 || (type->category == TYPE_POINTER && (!type->is_array || variable->param));
    return variable->is_automatic && is_scalar && !type->is_volatile &&
           !MAP_GET(escaping, variable);
}
