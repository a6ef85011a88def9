#include "stubs/guard.h"

static const char *const ENDINGS[] = {[ENDING_CODE] = "COP_ELSE_RETURN_CODE",
                                      [ENDING_NULL] = "COP_ELSE_RETURN_NULL",
                                      [ENDING_FALSE] = "COP_ELSE_RETURN_FALSE",
                                      [ENDING_VOID] = "COP_ELSE_RETURN_VOID"};

typedef struct {
    Arena *arena;
    const Contract *contract;
    bool expands_macros;
    Strings items;
} Writer;

static const char *renamed(const Writer *writer, Token text)
{
    return with_params_renamed(writer->arena, text, writer->contract->annotated,
                               writer->contract->defined);
}

/* Whether the guard refuses this pointer anyway, if it is NULL. */
static bool is_required(const Contract *contract, const Expr *pointer)
{
    const ParamContract *param =
        pointer->kind == EXPR_PARAM ? &contract->params.items[pointer->index] : NULL;
    return param && param->kind->presence == PRESENCE_REQUIRED && !param->length;
}

/* A macro stays in the stub, since its value may depend on the flags. One that hides a parameter
 * with a new name cannot. */
static const char *length_text(const Writer *writer, const ParamContract *param)
{
    const char *expanded = renamed(writer, param->length->value->text);
    return !writer->expands_macros && same_tokens(expanded, param->entry->expanded_length)
               ? param->entry->length
               : expanded;
}

static void add_param(Writer *writer, size_t index)
{
    Arena *arena = writer->arena;
    const ParamContract *param = &writer->contract->params.items[index];
    const char *kind = param->kind->name,
               *name = writer->contract->defined->params.items[index].name;
    if (!*name)
        return;

    Text item = {.arena = arena};
    const char *view = param->fit.view;
    const char *macro =
        param->length ? (view ? "COP_VIEWS" : "COP_ARRAY") : (view ? "COP_VIEW" : "COP_ARG");
    text_format(&item, "%s(%s, %s, %s", macro, kind, name, form_name(param->fit.form));
    if (view)
        text_format(&item, ", %s", view);
    if (param->length) {
        EACH (pointer, param->length->pointers) {
            if (!is_required(writer->contract, *pointer))
                PUSH(arena, writer->items,
                     format_string(arena, "COP_VIA(%s, %s, %s)", kind, name,
                                   renamed(writer, (*pointer)->text)));
        }
        text_format(&item, ", %s", length_text(writer, param));
    }
    text_add(&item, ")");
    PUSH(arena, writer->items, item.data);
}

static Strings items_of(Arena *arena, const Contract *contract, bool expands_macros)
{
    Writer writer = {.arena = arena, .contract = contract, .expands_macros = expands_macros};
    EACH (index, contract->order)
        add_param(&writer, *index);
    const FailureValue *failure = contract->failure;
    PUSH(arena, writer.items,
         failure ? format_string(arena, "COP_ELSE_RETURN(%s)",
                                 expands_macros ? failure->expanded_value : failure->value)
                 : ENDINGS[contract->ending]);
    return writer.items;
}

const Guard *guard_of(Unit *unit, Op *op)
{
    const Contract *contract = resolution_of(unit, op)->contract;
    if (op->guard || !contract || !contract->defined)
        return op->guard;
    Guard *guard = NEW(unit->arena, Guard);
    guard->items = guard->expanded_items = items_of(unit->arena, contract, false);
    guard->text = guard->expanded = join_strings(unit->arena, &guard->items, ", ");

    bool may_have_macros = contract->failure != NULL;
    EACH (param, contract->params)
        may_have_macros = may_have_macros || param->length;
    if (may_have_macros) {
        guard->expanded_items = items_of(unit->arena, contract, true);
        guard->expanded = join_strings(unit->arena, &guard->expanded_items, ", ");
    }
    return op->guard = guard;
}
