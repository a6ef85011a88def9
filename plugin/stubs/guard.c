#include "stubs/guard.h"

#include <string.h>

#include "contract/actions.h"
#include "stubs/spelling.h"

static const char *const ENDINGS[] = {[ENDING_CODE] = "COP_ELSE_RETURN_CODE",
                                      [ENDING_NULL] = "COP_ELSE_RETURN_NULL",
                                      [ENDING_FALSE] = "COP_ELSE_RETURN_FALSE",
                                      [ENDING_VOID] = "COP_ELSE_RETURN_VOID"};

#define SPELL(...) format_string(writer->speller.arena, __VA_ARGS__)

typedef struct {
    Speller speller;
    bool is_unmended; /* lengths that need mending are written as plain C all the same */
    bool has_locals;
    Strings items;
} Writer;

static void add_item(Writer *writer, const char *item)
{
    PUSH(writer->speller.arena, writer->items, item);
}

/* Whether the guard refuses this pointer anyway, if it is NULL. */
static bool is_required(const Contract *contract, const Expr *pointer)
{
    const ParamContract *param =
        pointer->kind == EXPR_PARAM ? &contract->params.items[pointer->index] : NULL;
    return param && param->kind->presence == PRESENCE_REQUIRED && !param->fit.is_counted;
}

static void add_pointers_of_length(Writer *writer, const ParamContract *param, const char *name)
{
    EACH (pointer, param->length->pointers) {
        if (!is_required(writer->speller.contract, *pointer))
            add_item(writer, SPELL("COP_VIA(%s, %s, %s)", param->kind->name, name,
                                   spell_renamed(&writer->speller, (*pointer)->text)));
    }
}

/* `length` is NULL unless the subject is a counted pointer. */
static const char *kind_item(Writer *writer, const Action *action, const char *text,
                             const char *length)
{
    const ParamContract *subject = subject_at(writer->speller.contract, action->subject);
    const char *kind = subject->kind->name, *form = form_name(subject->fit.form),
               *view = subject->fit.view;
    if (action->is_shallow && !length) {
        const char *dot = subject->fit.pointers > 0 ? "->" : ".";
        return SPELL("%sCOP_ARRAY(%s, %s%sdata, value, %s%ssize)",
                     subject->fit.pointers > 0 ? SPELL("COP_ARG(%s, %s, pointer); ", kind, text)
                                               : "",
                     kind, text, dot, text, dot);
    }
    if (length && (action->is_shallow || !view))
        return SPELL("COP_ARRAY(%s, %s, %s, %s)", kind, text, action->is_shallow ? "value" : form,
                     length);
    if (length)
        return SPELL("COP_VIEWS(%s, %s, %s, %s, %s)", kind, text, form, view, length);
    return view ? SPELL("COP_VIEW(%s, %s, %s, %s)", kind, text, form, view)
                : SPELL("COP_ARG(%s, %s, %s)", kind, text, form);
}

static void add_kind(Writer *writer, const Action *action)
{
    const ParamContract *subject = subject_at(writer->speller.contract, action->subject);
    const char *name = subject_name(writer->speller.contract, action->subject), *length = NULL;
    Steps steps = {0};
    if (!*name)
        return;
    if (subject->computed_length && !writer->is_unmended) {
        PUSH(writer->speller.arena, steps.steps, SPELL("!%s.state", subject->size->name));
        length = SPELL("%s.integer", subject->size->name);
    } else if (subject->length) {
        add_pointers_of_length(writer, subject, name);
        length = spell_length(&writer->speller, subject);
    }
    const char *item =
        kind_item(writer, action, spell_c(&writer->speller, action->expr, &steps), length);
    bool is_named = subject->at || steps.steps.count > 0 || action->is_shallow;
    writer->has_locals = writer->has_locals || is_named;
    add_item(writer, is_named ? SPELL("COP_NAMED(%s, %s, %s)", name,
                                      spell_steps(&writer->speller, &steps), item)
                              : item);
}

static const char *code_name(int32_t code)
{
#define CODE_CASE(name, value, meaning)                                                            \
    case value: return #name;
    switch (code) {
        COP_ERRORS_(CODE_CASE)
    default: return "NONE";
    }
}

static const char *requirement(Writer *writer, const Action *action)
{
    Speller *speller = &writer->speller;
    const char *message = spell_string(speller->arena, action->message);
    const Term *term = action->term;
    const char *head =
        action->subject == NO_SUBJECT
            ? NULL
            : SPELL("%s, %s, %s", subject_at(speller->contract, action->subject)->kind->name,
                    subject_name(speller->contract, action->subject), code_name(action->code));
    if (head && action->shown.count == 2 && action->shown.items == term->operands.items) {
        const char *found = spell_term(speller, term->operands.items[0]);
        return SPELL("COP_COMPARE(%s, %s, %s, %s, %s, %s)", head,
                     operation_name(term->operation) + strlen("compare_"), found,
                     spell_relation(term->sign), spell_term(speller, term->operands.items[1]),
                     message);
    }
    Strings arguments = {0};
    add_words(speller->arena, &arguments, spell_term(speller, term), message, NULL);
    EACH (shown, action->shown)
        PUSH(speller->arena, arguments, spell_term(speller, *shown));
    const char *rest = join_strings(speller->arena, &arguments, ", ");
    return head ? SPELL("COP_REQUIRE(%s, %s)", head, rest) : SPELL("COP_WHERE(%s)", rest);
}

static const char *partly(Writer *writer, const Action *action)
{
    Speller *speller = &writer->speller;
    const ParamContract *subject = subject_at(speller->contract, action->subject);
    const Kind *kind = kind_of_each_tensor(subject);
    return SPELL("COP_PARTLY(%s, %s, %s, %s, 0x%xU, 0x%xU, 0x%xU)", kind->name,
                 subject_name(speller->contract, action->subject),
                 spell_adapter(speller, subject->fit.view
                                            ? own_tensor_type(speller->unit, subject->fit.element)
                                            : NULL),
                 spell_term(speller, action->term), (unsigned)subject->unset.fields,
                 (unsigned)subject->unset.front, (unsigned)subject->unset.back);
}

static void add_action(Writer *writer, const Action *action)
{
    Speller *speller = &writer->speller;
    const char *item = NULL;
    if (action->kind == ACTION_SET)
        item = SPELL("COP_SET(%s, %s)", action->local->name, spell_term(speller, action->term));
    else if (action->kind == ACTION_BIND)
        item = SPELL("COP_BIND(%s, %s, %s)", action->local->name,
                     subject_name(speller->contract, action->subject),
                     spell_term(speller, action->term));
    else
        item = action->kind == ACTION_PARTLY ? partly(writer, action) : requirement(writer, action);
    for (size_t i = action->loops.count; i-- > 0;)
        item = SPELL("%s(%s, %s)", i == 0 ? "COP_EACH" : "COP_EACH_IN_ROW",
                     spell_term(speller, action->loops.items[i]), item);
    writer->has_locals = true;
    add_item(writer, item);
}

static const char *locals_item(Writer *writer)
{
    const Speller *speller = &writer->speller;
    Strings all = {0};
    EACH (local, speller->contract->locals) {
        if ((*local)->is_used)
            PUSH(speller->arena, all, SPELL("COP_VALUE(%s)", (*local)->name));
    }
    for (size_t i = 0; i < subject_count(speller->contract); i++) {
        const Local *view = subject_at(speller->contract, i)->view;
        if (view && view->is_used)
            PUSH(speller->arena, all, SPELL("COP_ROOM(%s_room)", view->name));
    }
    for (size_t i = 1; i <= speller->most.temporaries; i++)
        PUSH(speller->arena, all, SPELL("COP_VALUE(cop_t%zu)", i));
    for (size_t i = 1; i <= speller->most.buffers; i++)
        PUSH(speller->arena, all, SPELL("COP_BUFFER(cop_buffer%zu)", i));
    for (size_t i = 1; i <= speller->most.rooms; i++)
        PUSH(speller->arena, all, SPELL("COP_ROOM(cop_room%zu)", i));
    return SPELL("COP_LOCALS(%s)", join_strings(speller->arena, &all, " "));
}

static Strings items_of(Writer writer)
{
    const Contract *contract = writer.speller.contract;
    Arena *arena = writer.speller.arena;
    EACH (action, contract->actions) {
        writer.speller.used = (Scratch){0};
        if ((*action)->kind == ACTION_KIND)
            add_kind(&writer, *action);
        else if (!writer.is_unmended)
            add_action(&writer, *action);
    }
    const FailureValue *failure = contract->failure;
    add_item(&writer, failure
                          ? format_string(arena, "COP_ELSE_RETURN(%s)",
                                          writer.speller.expands_macros ? failure->expanded_value
                                                                        : failure->value)
                          : ENDINGS[contract->ending]);
    Strings items = {0};
    if (writer.has_locals)
        PUSH(arena, items, locals_item(&writer));
    add_all(arena, &items, &writer.items);
    return items;
}

/* Whether its only clauses are lengths that are plain C, of which one needs mending. */
static bool has_unmended_form(const Contract *contract)
{
    bool is_mended = false;
    EACH (param, contract->params) {
        if (param->entry->arguments.count > (param->length != NULL))
            return false;
        is_mended = is_mended || param->computed_length;
    }
    return is_mended && contract->trailing->count == 0;
}

const Guard *guard_of(Unit *unit, Op *op)
{
    const Contract *contract = resolution_of(unit, op)->contract;
    if (op->guard || !contract || !contract->defined)
        return op->guard;
    Arena *arena = unit->arena;
    Guard *guard = NEW(arena, Guard);
    Writer written = {.speller = {.unit = unit, .arena = arena, .contract = contract}},
           expanded = written;
    expanded.speller.expands_macros = true;
    guard->items = guard->expanded_items = items_of(written);
    if (contract->failure || !equal(op->annotation->written, op->annotation->expanded))
        guard->expanded_items = items_of(expanded);
    guard->text = join_strings(arena, &guard->items, ", ");
    guard->expanded = join_strings(arena, &guard->expanded_items, ", ");

    written.is_unmended = expanded.is_unmended = true;
    for (int i = 0; i < 2 && has_unmended_form(contract); i++) {
        Strings items = items_of(i == 0 ? written : expanded);
        PUSH(arena, guard->unmended, join_strings(arena, &items, ", "));
    }
    return op->guard = guard;
}
