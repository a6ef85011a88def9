/* Records what a routine does to its inputs. */
#include "analysis/condition.h"
#include "analysis/execution.h"

enum { MOST_SIMILAR = 12, HEAVIEST_INDEX = 24 };

/* The events that differ only in when and where they happen. */
typedef struct {
    const Condition *covered;
    size_t count;
    Event *last;
} Similar;

void let_escape(Execution *execution, const Symbolic *value)
{
    Algebra *algebra = execution->algebra;
    if (value->kind == SYMBOLIC_CHOICE) {
        let_escape(execution, value->left);
        let_escape(execution, value->right);
        return;
    }
    bool is_pointer =
        value->root >= 0 && (value->type.category == TYPE_POINTER ||
                             value->type.category == TYPE_STRUCT || base_of(value) != value);
    value = value->kind == SYMBOLIC_INDEX ? value->left : value;
    if (!is_pointer || MAP_GET(&execution->escaped, value))
        return;
    MAP_SLOT(algebra->arena, &execution->escaped, value, char);
    PUSH(algebra->arena, execution->summary.escaped, value);
}

void note_stored(Execution *execution, const Symbolic *value)
{
    State *state = &execution->state;
    Sources tested = sources_of(execution->algebra, state->guard);
    sources_add(&state->stored, &value->sources);
    if (value->kind == SYMBOLIC_CONSTANT)
        sources_add(&state->stored, &tested);
    let_escape(execution, value);
}

/* An index that says nothing is forgotten, so that a kernel's many accesses count as one. */
static const Symbolic *with_plain_index(Execution *execution, const Symbolic *address)
{
    if (address->kind != SYMBOLIC_INDEX ||
        (!address->right->is_opaque && address->right->weight <= HEAVIEST_INDEX))
        return address;
    return symbolic_index(execution->algebra, address->left, execution->anything, address->number);
}

static void record(Execution *execution, Event event)
{
    Algebra *algebra = execution->algebra;
    const uintptr_t key[] = {event.kind,          (uintptr_t)event.subject, (uintptr_t)event.value,
                             event.type.category, event.type.bits,          event.is_muted};
    Similar *similar = MAP_SLOT(algebra->arena, &execution->similar_events, key, Similar);
    if (similar->count > 0 && implies(algebra, event.when, similar->covered))
        return;
    similar->covered = similar->count > 0 && similar->count < MOST_SIMILAR / 2
                           ? either(algebra, similar->covered, event.when)
                       : similar->count > 0 ? similar->covered
                                            : event.when;
    if (similar->count == MOST_SIMILAR) {
        similar->last->when = bounded(algebra, either(algebra, similar->last->when, event.when));
        similar->last->is_muted = true;
        return;
    }
    algebra->budget -= 4;
    similar->count++;
    similar->last = NEW(algebra->arena, Event);
    *similar->last = event;
    similar->last->branches_before = execution->summary.branches.count;
    sources_add(&similar->last->written, &execution->state.written);
    PUSH(algebra->arena, execution->summary.events, similar->last);
}

/* Calls `add` for each value that the subject can have. Returns false if it is no choice. */
static bool split(Execution *execution, Event event, void (*add)(Execution *, Event))
{
    const Symbolic *choice = event.subject;
    const Condition *when = event.when ? event.when : ALWAYS;
    for (int i = 0; choice->kind == SYMBOLIC_CHOICE && i < 2; i++) {
        event.subject = i == 0 ? choice->left : choice->right;
        event.when =
            choose(execution->algebra, choice->test, i == 0 ? when : NEVER, i == 0 ? NEVER : when);
        if (event.when != NEVER)
            add(execution, event);
    }
    return choice->kind == SYMBOLIC_CHOICE;
}

void add_event(Execution *execution, Event event)
{
    Algebra *algebra = execution->algebra;
    if (split(execution, event, add_event) || event.subject->root < 0)
        return;
    event.when = both(algebra, event.when ? event.when : ALWAYS, execution->state.guard);
    bool needs_pointer = event.kind == EVENT_FOLLOW || event.kind == EVENT_REQUIRE;
    event.subject =
        needs_pointer ? base_of(event.subject) : with_plain_index(execution, event.subject);
    if (event.when == NEVER ||
        (needs_pointer && implies(algebra, event.when, symbolic_truth(algebra, event.subject))))
        return;
    record(execution, event);
}

void add_division(Execution *execution, Event event)
{
    const Symbolic *divisor = event.subject;
    if (split(execution, event, add_division))
        return;
    if (divisor->kind == SYMBOLIC_CONVERSION ||
        (divisor->kind == SYMBOLIC_OPERATION && divisor->op == OPERATOR_MULTIPLY)) {
        event.subject = divisor->left;
        add_division(execution, event);
        event.subject = divisor->right;
        if (event.subject)
            add_division(execution, event);
    } else {
        add_event(execution, event);
    }
}

/* What a path does after it has followed NULL is of no interest. Pointers to data are not tracked
 * so: they would fill the guard with the conditions of every loop. */
static void follow(Execution *execution, Event access)
{
    Algebra *algebra = execution->algebra;
    const Symbolic *pointer = base_of(access.subject);
    const Symbolic *step =
        access.subject->kind == SYMBOLIC_INDEX ? access.subject->left : access.subject;
    bool is_struct = step->kind == SYMBOLIC_FIELD || access.type.category == TYPE_STRUCT;
    if (pointer->type.category != TYPE_POINTER || (pointer->kind != SYMBOLIC_PARAM && !is_struct))
        return;
    add_event(execution, (Event){.kind = EVENT_FOLLOW,
                                 .subject = pointer,
                                 .when = access.when,
                                 .site = access.site,
                                 .callee = access.callee});
    const Condition *survives = choose(algebra, access.when ? access.when : ALWAYS,
                                       symbolic_truth(algebra, pointer), ALWAYS);
    execution->state.guard = both(algebra, survives, execution->state.guard);
}

void add_access(Execution *execution, Event event)
{
    if (split(execution, event, add_access))
        return;
    const Symbolic *address = event.subject;
    if (is_constant_zero(base_of(address)))
        execution->state.guard = choose(execution->algebra, event.when ? event.when : ALWAYS, NEVER,
                                        execution->state.guard);
    if (address->root < 0)
        return;
    follow(execution, event);

    /* A struct that is passed by value is the function's own. */
    bool is_own =
        base_of(address)->kind == SYMBOLIC_PARAM && base_of(address)->type.category == TYPE_STRUCT;
    if (event.type.category != TYPE_FUNCTION && !(is_own && event.kind == EVENT_WRITE))
        add_event(execution, event);
    if (event.kind == EVENT_WRITE) {
        bool is_whole = event.type.category == TYPE_VOID && address->kind == SYMBOLIC_INDEX &&
                        address->left->kind == SYMBOLIC_PARAM;
        Sources written =
            sources_at(address, is_whole ? (Scalar){.category = TYPE_STRUCT} : event.type);
        sources_add(&execution->state.written, &written);
    }
}
