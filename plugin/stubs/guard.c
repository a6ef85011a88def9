#include "stubs/guard.h"

#include "contract/length.h"
#include "contract/types.h"

static void place_in_order(Unit *unit, const Op *op, size_t index, bool *is_placed, size_t **next)
{
    if (is_placed[index])
        return;
    is_placed[index] = true;
    const Entry *entry = &op->annotation->entries.items[index];
    if (entry->length) {
        const Signature *annotated = signature_of(unit, op->annotation->function);
        Length length = length_parse(unit, entry, annotated, annotated);
        EACH (param, length.params)
            place_in_order(unit, op, *param, is_placed, next);
    }
    *(*next)++ = index;
}

const size_t *guard_order(Unit *unit, const Op *op)
{
    size_t count = op->annotation->entries.count;
    size_t *order = NEW_ARRAY(unit->arena, size_t, count), *next = order;
    bool *is_placed = NEW_ARRAY(unit->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        place_in_order(unit, op, i, is_placed, &next);
    return order;
}

const Param *param_hiding(const Signature *signature, const char *expression)
{
    Lexer lexer = lexer_of(expression);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_is(token, ".") || token_is(token, "->"))
            lexer_next(&lexer);
        EACH (param, signature->params) {
            if (token_is(token, param->name))
                return param;
        }
    }
    return NULL;
}

typedef VEC(size_t) Indexes;

/* The plugin asks while the unit still grows. */
static void index_failure_values(Unit *unit)
{
    Arena *arena = unit->arena;
    for (; unit->indexed_failure_values < unit->failure_values.count;
         unit->indexed_failure_values++) {
        const char *type =
            type_plain_name(arena, unit->failure_values.items[unit->indexed_failure_values].type);
        Indexes *indexes = map_get(&unit->failure_values_by_type, type);
        if (!indexes) {
            indexes = NEW(arena, Indexes);
            map_put(arena, &unit->failure_values_by_type, type, indexes);
        }
        PUSH(arena, *indexes, unit->indexed_failure_values);
    }
}

const FailureValue *failure_value_of(Unit *unit, Function *definition)
{
    if (definition->failure_values_before == 0)
        return NULL;
    index_failure_values(unit);
    const char *type =
        type_plain_name(unit->arena, signature_of(unit, definition)->result->spelling);
    const Indexes *indexes = map_get(&unit->failure_values_by_type, type);
    size_t low = 0, high = indexes ? indexes->count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (indexes->items[middle] < definition->failure_values_before)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &unit->failure_values.items[indexes->items[low - 1]] : NULL;
}

const char *guard_ending(Unit *unit, Function *definition, bool is_expanded)
{
    const Signature *signature = signature_of(unit, definition);
    const Type *result = signature->result;
    if (signature->has_odd_result)
        return NULL;
    const FailureValue *failure = failure_value_of(unit, definition);
    if (failure)
        return format_string(unit->arena, "COP_ELSE_RETURN(%s)",
                             is_expanded ? failure->expanded_value : failure->value);
    switch (result->category) {
    case TYPE_INTEGER:
        return result->is_signed && result->bits >= 32 ? "COP_ELSE_RETURN_CODE" : NULL;
    case TYPE_POINTER: return "COP_ELSE_RETURN_NULL";
    case TYPE_BOOL: return "COP_ELSE_RETURN_FALSE";
    case TYPE_VOID: return "COP_ELSE_RETURN_VOID";
    default: return NULL;
    }
}

/* Whether the guard refuses a NULL parameter of this name anyway. */
static bool is_required(const Op *op, const Signature *defined, const char *name)
{
    for (size_t i = 0; i < defined->params.count; i++) {
        const Entry *entry = &op->annotation->entries.items[i];
        if (equal(defined->params.items[i].name, name))
            return entry->kind->presence == PRESENCE_REQUIRED && !entry->length;
    }
    return false;
}

static void add_items(Unit *unit, const Op *op, size_t index, bool is_expanded, Strings *items)
{
    Arena *arena = unit->arena;
    const Signature *annotated = signature_of(unit, op->annotation->function);
    const Signature *defined = signature_of(unit, op->definition);
    Entry entry = op->annotation->entries.items[index];
    const char *kind = entry.kind->name, *name = defined->params.items[index].name;
    if (!*name)
        return;

    Fit fit = fit_of(unit, entry.kind, entry.length != NULL, annotated->params.items[index].type);
    Text item = {.arena = arena};
    const char *macro =
        entry.length ? (fit.view ? "COP_VIEWS" : "COP_ARRAY") : (fit.view ? "COP_VIEW" : "COP_ARG");
    text_format(&item, "%s(%s, %s, %s", macro, kind, name, fit.form);
    if (fit.view)
        text_format(&item, ", %s", fit.view);
    if (entry.length) {
        if (is_expanded)
            entry.length = entry.expanded_length;
        Length length = length_parse(unit, &entry, annotated, defined);
        EACH (pointer, length.pointers) {
            if (!is_required(op, defined, *pointer))
                PUSH(arena, *items,
                     format_string(arena, "COP_VIA(%s, %s, %s)", kind, name, *pointer));
        }
        text_format(&item, ", %s", length.text);
    }
    text_add(&item, ")");
    PUSH(arena, *items, item.data);
}

static Strings items_of(Unit *unit, const Op *op, bool is_expanded)
{
    Strings items = {0};
    const size_t *order = guard_order(unit, op);
    for (size_t i = 0; i < op->annotation->entries.count; i++)
        add_items(unit, op, order[i], is_expanded, &items);
    PUSH(unit->arena, items, guard_ending(unit, op->definition, is_expanded));
    return items;
}

const Guard *guard_of(Unit *unit, Op *op)
{
    if (!op->guard) {
        Guard *guard = NEW(unit->arena, Guard);
        guard->items = guard->expanded_items = items_of(unit, op, false);
        guard->text = guard->expanded = join_strings(unit->arena, &guard->items, ", ");

        bool may_have_macros = op->definition->failure_values_before > 0;
        EACH (entry, op->annotation->entries)
            may_have_macros = may_have_macros || entry->length;
        if (may_have_macros) {
            guard->expanded_items = items_of(unit, op, true);
            guard->expanded = join_strings(unit->arena, &guard->expanded_items, ", ");
        }
        op->guard = guard;
    }
    return op->guard;
}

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
    Stubs stubs = {0};
    find_stubs(unit->arena, body_to_search(unit, definition), true, &stubs);
    return stubs;
}

bool has_fresh_stub(Unit *unit, Op *op)
{
    Stubs stubs = stubs_in(unit, op->definition);
    if (stubs.count != 1 || !stubs.items->is_first)
        return false;
    const Guard *guard = guard_of(unit, op);
    const char *found = stubs.items->node->name;
    return same_tokens(found, guard->text) || same_tokens(found, guard->expanded);
}
