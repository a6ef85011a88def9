#include "stubs/state.h"

static void find_stubs(Arena *arena, const Node *node, bool is_first, Stubs *stubs)
{
    EACH (child, node->children) {
        if ((*child)->kind == NODE_STUB)
            PUSH(arena, *stubs, (Stub){*child, is_first, node->kind == NODE_BLOCK});
        else
            find_stubs(arena, *child, false, stubs);
        is_first = is_first && (*child)->kind == NODE_EMPTY;
    }
}

Stubs stubs_in(Unit *unit, Function *definition)
{
    if (!definition->stubs) {
        Stubs *stubs = NEW(unit->arena, Stubs);
        if (may_have_stub_or_op_call(unit, definition))
            find_stubs(unit->arena, body_of(unit, definition), true, stubs);
        definition->stubs = stubs;
    }
    return *definition->stubs;
}

GuardState guard_state(Unit *unit, Op *op)
{
    if (!resolution_of(unit, op)->contract)
        return GUARD_IMPOSSIBLE;
    if (!op->definition)
        return GUARD_ELSEWHERE;
    Stubs stubs = stubs_in(unit, op->definition);
    if (stubs.count == 0)
        return GUARD_MISSING;
    const Guard *guard = guard_of(unit, op);
    const char *found = stubs.items->node->name;
    bool is_fresh = stubs.count == 1 && stubs.items->is_first &&
                    (same_tokens(found, guard->text) || same_tokens(found, guard->expanded));
    return is_fresh ? GUARD_FRESH : GUARD_STALE;
}

/* No rule reports an op whose declaration the compiler could not read. */
bool needs_guard_in_compile(Unit *unit, Op *op)
{
    if (!op->definition || unit->is_disabled)
        return false;
    return has_broken_declaration(op) ? stubs_in(unit, op->definition).count == 0
                                      : guard_state(unit, op) == GUARD_MISSING;
}
