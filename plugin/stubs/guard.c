#include "stubs/guard.h"

#include "stubs/spelling.h"

static const char *const ENDINGS[] = {[ENDING_CODE] = "COP_ELSE_RETURN_CODE",
                                      [ENDING_NULL] = "COP_ELSE_RETURN_NULL",
                                      [ENDING_FALSE] = "COP_ELSE_RETURN_FALSE",
                                      [ENDING_VOID] = "COP_ELSE_RETURN_VOID",
                                      [ENDING_ABORT] = "COP_ELSE_ABORT"};

static Strings items_of(Unit *unit, const Contract *contract, bool expands_macros,
                        size_t *declaration_count)
{
    Arena *arena = unit->arena;
    Speller speller = {unit, arena, contract, expands_macros,
                       NEW_ARRAY(arena, bool, subject_count(contract))};
    Strings checks = spell_checks(&speller), items = spell_declarations(&speller);
    const FailureValue *failure = contract->failure;
    *declaration_count = items.count;
    add_all(arena, &items, &checks);
    PUSH(arena, items,
         failure ? format_string(arena, "COP_ELSE_RETURN(%s)",
                                 expands_macros ? failure->expanded_value : failure->value)
                 : ENDINGS[contract->ending]);
    return items;
}

const Guard *guard_of(Unit *unit, Op *op)
{
    const Contract *contract = resolution_of(unit, op)->contract;
    if (op->guard || !contract || !contract->defined)
        return op->guard;
    Guard *guard = NEW(unit->arena, Guard);
    guard->items = items_of(unit, contract, false, &guard->declaration_count);
    Strings expanded = items_of(unit, contract, true, &guard->declaration_count);
    guard->text = join_strings(unit->arena, &guard->items, ", ");
    guard->expanded = join_strings(unit->arena, &expanded, ", ");
    return op->guard = guard;
}
