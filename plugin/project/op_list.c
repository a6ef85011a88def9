#include "project/op_list.h"

#include <string.h>

#include "project/places.h"
#include "stubs/state.h"

static OpState state_of(Unit *unit, const Settings *settings, Op *op)
{
    switch (guard_state(unit, op)) {
    case GUARD_IMPOSSIBLE: return OP_FAULTY;
    case GUARD_ELSEWHERE: return OP_DECLARED;
    case GUARD_FRESH: return unit->is_disabled ? OP_DISABLED : OP_STUBBED;
    case GUARD_STALE: return OP_STALE;
    default:
        return !settings->is_auto_injected ? OP_UNGUARDED
               : unit->is_disabled         ? OP_DISABLED
                                           : OP_AUTO_INJECTED;
    }
}

void op_list_add(Arena *keep, OpList *list, Unit *unit, const Settings *settings, Op *op)
{
    const Function *annotated = op->annotation->function;
    const Function *function = op->definition ? op->definition : annotated;
    if (settings->only_files && is_foreign(unit, settings, function->span.source))
        function = annotated;
    if (is_foreign(unit, settings, function->span.source))
        return;

    const char *key =
        format_string(unit->arena, "%s%s", key_of_span(unit->arena, function->span), op->name);
    ListedOp *listed = map_slot(keep, &list->by_place, key, strlen(key), sizeof *listed);
    if (!listed->name) {
        listed->name = copy_string(keep, op->name);
        listed->identity =
            function->is_external
                ? copy_string(keep, function->key)
                : format_string(keep, "%s%s", key_of_span(unit->arena, annotated->span), op->name);
        listed->place = place_of(unit->arena, function->span);
        listed->missing_stub =
            level_at(unit, settings, rule_named(RULE_MISSING_STUB), function->span);
        listed->place.line_text = function->is_definition ? NULL : listed->place.line_text;
        listed->place = place_copy(keep, listed->place);
        listed->is_definition = function->is_definition;
        PUSH(keep, list->all, listed);
    }
    const char *kinds = annotation_text(unit->arena, resolution_of(unit, op)->annotations.items);
    if (!listed->kinds || strcmp(kinds, listed->kinds) < 0) {
        listed->kinds = copy_string(keep, kinds);
        listed->contract = list->keeps_contracts ? listed_contract(keep, unit, op) : NULL;
    }
    OpState state = state_of(unit, settings, op);
    listed->state = state > listed->state ? state : listed->state;
    if (function->is_definition)
        map_add(keep, &list->defined, listed->identity);
}

static int compare_ops(const void *first, const void *second)
{
    const ListedOp *a = *(ListedOp *const *)first, *b = *(ListedOp *const *)second;
    int order = place_compare(&a->place, &b->place);
    return order ? order : strcmp(a->name, b->name);
}

void op_list_finish(OpList *list)
{
    size_t kept = 0;
    EACH (op, list->all) {
        if ((*op)->is_definition || !map_get(&list->defined, (*op)->identity))
            list->all.items[kept++] = *op;
    }
    list->all.count = kept;
    SORT(list->all, compare_ops);
}
