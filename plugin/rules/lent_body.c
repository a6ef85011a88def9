#include "rules/lent_body.h"

#include "analysis/calls/calls.h"
#include "stubs/state.h"

void lend_body(Unit *unit, Function *definition, Arena *arena)
{
    definition->body_arena = arena;
    body_of(unit, definition);
}

void take_back_body(Unit *unit, Function *definition)
{
    Stubs stubs = stubs_in(unit, definition);
    EACH (stub, stubs) {
        Node *kept = NEW(unit->arena, Node);
        *kept = *node_details(unit, stub->node);
        kept->native = NULL;
        stub->node = kept;
    }
    definition->has_no_stub_or_op_call = !has_op_call(unit, definition->body);
    arena_free(definition->body_arena);
    definition->body_arena = NULL;
    definition->body = NULL;
    definition->graph = NULL;
}
