#include "analysis/calls.h"

#include "analysis/graph.h"

typedef struct {
    Unit *unit;
    Nodes calls;
} Search;

static bool is_op_call(const Unit *unit, const Node *node)
{
    const Function *callee = node->kind == NODE_CALL ? unit_function(unit, node->name) : NULL;
    return callee && callee->op;
}

static bool has_op_call(const Unit *unit, const Node *node)
{
    EACH (child, node->children) {
        if (has_op_call(unit, *child))
            return true;
    }
    return is_op_call(unit, node);
}

static void note_call(Node *node, void *data)
{
    Search *search = data;
    if (is_op_call(search->unit, node))
        PUSH(search->unit->arena, search->calls, node);
}

Nodes reachable_op_calls(Unit *unit, Function *definition)
{
    Search search = {.unit = unit};
    if (may_have_stub_or_op_call(unit, definition) &&
        has_op_call(unit, body_of(unit, definition))) {
        const Graph *graph = graph_of(unit, definition);
        EACH (block, graph->blocks)
            each_evaluated_in(*block, note_call, &search);
    }
    return search.calls;
}
