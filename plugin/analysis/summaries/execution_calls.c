/* Executes calls: by the callee's summary, by what C says of its library, or as the unknown. */
#include <check_op_params.h>

#include "analysis/summaries/execution.h"
#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/substitution.h"

static Event event_at(const Code *call, EventKind kind, const Symbolic *subject)
{
    return (Event){
        .kind = kind, .subject = subject, .site = call->site, .callee = call->callee->name};
}

static const Symbolic *unknown_result(Execution *execution, const Symbolics *arguments)
{
    Dependencies dependencies = {.has_world = true};
    EACH (argument, *arguments) {
        Dependencies deep = dependencies_behind(*argument);
        dependencies_add(&dependencies, &deep);
        if (base_of(*argument)->kind == SYMBOLIC_MEMORY)
            dependencies_add(&dependencies, &execution->state.stored);
    }
    return symbolic_opaque(execution->algebra, dependencies);
}

static bool is_free_of_effects(const char *name)
{
    return starts_with(name, "__builtin_") ||
           is_one_of(name, "abs labs llabs fabs fabsf sqrt sqrtf floor floorf ceil ceilf strlen "
                           "strcmp strncmp");
}

static const Symbolic *call_unknown(Execution *execution, const Code *call,
                                    const Symbolics *arguments)
{
    const Symbolic *result = unknown_result(execution, arguments);
    Substitution by = {.algebra = execution->algebra, .arguments = arguments};
    Dependencies changed = {.has_world = !call->callee->is_system ||
                                         !is_free_of_effects(call->callee->name)};
    for (size_t i = 0; i < arguments->count; i++) {
        const Symbolic *argument = arguments->items[i];
        let_escape(execution, argument);
        if (call->callee->passed[i] & PASSED_CONST)
            continue;
        /* What is given the data of a tensor cannot change the tensor's other fields. */
        changed.params[i % TRACKED_PARAMS] =
            argument->kind == SYMBOLIC_PARAM || argument->kind == SYMBOLIC_CHOICE ? UINT32_MAX
                                                                                  : ON_ELEMENTS;
        dependencies_add(&execution->state.stored, &result->dependencies);
    }
    changed = substituted_dependencies(&by, &changed, true);
    dependencies_add(&execution->state.written, &changed);
    return result;
}

/* Programs pass NULL to these with a size of 0. Returns false if it is none of them. */
static bool call_memory_function(Execution *execution, const Code *call, const Symbolics *arguments)
{
    Algebra *algebra = execution->algebra;
    const char *name = library_name(call->callee->name);
    if (!is_one_of(name, "memcpy memmove memset memcmp") || arguments->count != 3)
        return false;
    for (size_t i = equal(name, "memset") ? 1 : 2; i-- > 0;) {
        const Symbolic *bytes =
            symbolic_index(algebra, arguments->items[i], execution->anything, 0);
        Event event =
            event_at(call, i == 0 && !equal(name, "memcmp") ? EVENT_WRITE : EVENT_READ, bytes);
        event.type.category = TYPE_VOID;
        event.value = execution->anything;
        event.when = symbolic_truth(algebra, arguments->items[2]);
        add_access(execution, event);
    }
    Dependencies copied = dependencies_behind(arguments->items[1]);
    dependencies_add(&execution->state.stored, &copied);
    return true;
}

/* Returns when each pointer that an op requires is there. */
static const Condition *check_arguments(Execution *execution, const Code *call,
                                        const Symbolics *arguments)
{
    Algebra *algebra = execution->algebra;
    const Condition *accepted = ALWAYS;
    for (size_t i = 0; i < arguments->count; i++) {
        const Symbolic *argument = arguments->items[i];
        unsigned passed = call->callee->passed[i];
        bool is_pointer =
            argument->type.category == TYPE_POINTER || argument->kind == SYMBOLIC_CHOICE;
        if (passed & PASSED_OUTPUT)
            add_event(execution, event_at(call, EVENT_OUTPUT, argument));
        if (!(passed & (PASSED_NONNULL | PASSED_REQUIRED)) || !is_pointer ||
            call->operands[i]->type.category == TYPE_INTEGER)
            continue;
        add_event(execution, event_at(call, EVENT_REQUIRE, argument));
        if (passed & PASSED_REQUIRED)
            accepted = bdd_and(algebra, symbolic_truth(algebra, argument), accepted);
        else if (argument->kind != SYMBOLIC_LOAD)
            execution->state.path_condition = bdd_and(algebra, symbolic_truth(algebra, argument),
                                                      execution->state.path_condition);
    }
    return accepted;
}

/* An op answers for what it does with the parameters that it checks. */
static void import_event(Execution *execution, const Code *call, Substitution *by,
                         const Event *inner)
{
    Event event = event_at(call, inner->kind, substituted(by, inner->subject));
    if (event.subject->root < 0 && event.subject->kind < SYMBOLIC_OPERATION)
        return;
    event.type = inner->type;
    event.value = inner->value ? substituted(by, inner->value) : NULL;
    event.written = substituted_dependencies(by, &inner->written, true);
    event.inner = inner;
    event.is_muted =
        inner->is_muted || ((size_t)inner->subject->root < call->count &&
                            call->callee->passed[inner->subject->root] & PASSED_CHECKED);
    (inner->kind == EVENT_DIVIDE ? add_division : add_event)(execution, event);
}

/* To the callee, `&p->base` is an address that is not NULL. But whoever follows it follows `p`. */
static void follow_owner(Execution *execution, Substitution *by, const Event *inner)
{
    Algebra *algebra = execution->algebra;
    if (inner->kind != EVENT_FOLLOW || inner->is_muted)
        return;
    const Symbolic *member = substituted(by, inner->subject), *owner = base_of(member);
    if (member->kind != SYMBOLIC_FIELD || owner->root < 0 || owner->type.category != TYPE_POINTER)
        return;
    const Condition *survives = bdd_choose(algebra, substituted_condition(by, inner->when),
                                           symbolic_truth(algebra, owner), ALWAYS);
    execution->state.path_condition =
        bdd_bounded(algebra, bdd_and(algebra, survives, execution->state.path_condition));
}

static const Symbolic *call_known(Execution *execution, const Code *call,
                                  const Symbolics *arguments, const Summary *callee)
{
    Algebra *algebra = execution->algebra;
    State *state = &execution->state;
    Substitution by = {.algebra = algebra,
                       .arguments = arguments,
                       .written = state->written,
                       .stored = state->stored};
    execution->call = &by;
    for (size_t i = 0; i < callee->events.count && algebra->budget >= 0; i++)
        import_event(execution, call, &by, callee->events.items[i]);
    execution->call = NULL;
    EACH (counter, callee->cut_short)
        PUSH(algebra->arena, execution->summary.cut_short, substituted(&by, *counter));
    EACH (pointer, callee->escaped)
        let_escape(execution, substituted(&by, *pointer));
    for (size_t i = 0; !call->callee->is_op && i < callee->events.count && algebra->budget >= 0;
         i++)
        follow_owner(execution, &by, callee->events.items[i]);
    if (!call->callee->is_op)
        state->path_condition =
            bdd_bounded(algebra, bdd_and(algebra, substituted_condition(&by, callee->returns),
                                         state->path_condition));
    Dependencies written = substituted_dependencies(&by, &callee->written, true),
                 stored = substituted_dependencies(&by, &callee->stored, false);
    dependencies_add(&state->written, &written);
    dependencies_add(&state->stored, &stored);
    return callee->result && !call->callee->is_op ? substituted(&by, callee->result)
                                                  : unknown_result(execution, arguments);
}

const Symbolic *execute_call(Execution *execution, const Code *call)
{
    Algebra *algebra = execution->algebra;
    const Callee *callee = call->callee;
    Symbolics arguments = {0};
    for (size_t i = 0; i < call->count; i++) {
        const Symbolic *argument = execute_code(execution, call->operands[i]);
        PUSH(algebra->arena, arguments, argument);
    }
    if (callee->is_system && call_memory_function(execution, call, &arguments))
        return unknown_result(execution, &arguments);
    if (callee->is_system && equal(callee->name, "free") && arguments.count == 1) {
        add_event(execution, event_at(call, EVENT_FREE, arguments.items[0]));
        return execution->anything;
    }
    if (equal(callee->name, "__builtin_assume") && arguments.count == 1)
        execution->state.path_condition = bdd_and(
            algebra, symbolic_truth(algebra, arguments.items[0]), execution->state.path_condition);

    /* What the callee stores may tell that it was called. */
    note_stored(execution, execution->anything);
    const Condition *accepted = check_arguments(execution, call, &arguments);
    const Summary *summary = callee_summary(execution->analysis, execution->routine, callee);
    execution->summary.misses_callee |=
        summary ? summary->misses_callee : callee->key && !callee->is_system;
    execution->summary.has_arithmetic |= summary && (!summary->is_known || summary->has_arithmetic);
    const Symbolic *result = summary && summary->is_known
                                 ? call_known(execution, call, &arguments, summary)
                                 : call_unknown(execution, call, &arguments);
    return callee->returns_code ? symbolic_choice(algebra, accepted, result,
                                                  symbolic_error(algebra, -COP_ERROR_MISSING))
                                : result;
}
