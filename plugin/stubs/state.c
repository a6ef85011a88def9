#include "stubs/state.h"

#include <string.h>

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

/* A formatter may break a long string in two. */
static const char *with_strings_joined(Arena *arena, const char *stub)
{
    if (!strchr(stub, '"'))
        return stub;
    Text text = {.arena = arena};
    Lexer lexer = lexer_of(stub);
    bool follows_string = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        bool is_string = *token.text == '"';
        size_t joins = is_string && follows_string;
        text.size -= joins;
        text_add(&text, joins ? "" : " ");
        text_append(&text, token.text + joins, token.size - joins);
        follows_string = is_string;
    }
    return text_string(&text);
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
    const char *found = with_strings_joined(unit->arena, stubs.items->node->name);
    if (stubs.count > 1 || !stubs.items->is_first)
        return GUARD_STALE;
    if (same_tokens(found, with_strings_joined(unit->arena, guard->text)) ||
        same_tokens(found, with_strings_joined(unit->arena, guard->expanded)))
        return GUARD_FRESH;
    return GUARD_STALE;
}

/* No rule reports an op whose declaration the compiler could not read. */
bool needs_guard_in_compile(Unit *unit, Op *op)
{
    if (!op->definition || unit->is_disabled)
        return false;
    return has_broken_declaration(op) ? stubs_in(unit, op->definition).count == 0
                                      : guard_state(unit, op) == GUARD_MISSING;
}
