/* Records what a routine does to its inputs. */
#include "analysis/summaries/execution.h"
#include "analysis/symbolic/condition.h"

/* So many events may differ only in when and where they happen. One more stands for the rest. */
enum {
    MOST_USES_OF_POINTER = 12,
    MOST_SIMILAR = 4,
    MOST_INDEXES = 16,
    HEAVIEST_INDEX = 24,
    HEAVIEST_DATA_INDEX = 5
};

typedef VEC(Event *) Similar;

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
    Dependencies tested = dependencies_of(execution->algebra, state->path_condition),
                 given = dependencies_behind(value);
    dependencies_add(&state->stored, &given);
    dependencies_add(&state->stored, &tested);
    let_escape(execution, value);
}

static bool is_about_null(const Event *event)
{
    return event->kind == EVENT_FOLLOW || event->kind == EVENT_REQUIRE;
}

static Similar *similar_to(Execution *execution, const Event *event)
{
    const uintptr_t key[] = {
        event->kind,          (uintptr_t)event->subject, (uintptr_t)event->value,
        event->type.category, event->type.bits,          event->is_muted};
    return MAP_SLOT(execution->algebra->arena, &execution->similar_events, key, Similar);
}

/* An index that says nothing is forgotten, and so is any after the first few of an array. So a
 * kernel's many accesses count as one. */
static const Symbolic *with_plain_index(Execution *execution, const Event *event)
{
    const Symbolic *address = event->subject;
    if (address->kind != SYMBOLIC_INDEX)
        return address;
    bool is_inline = address->left->kind == SYMBOLIC_FIELD;
    bool may_be_dim = is_inline || (event->type.category != TYPE_REAL && event->type.bits > 16) ||
                      event->type.category == TYPE_POINTER;
    size_t *indexes =
        MAP_SLOT(execution->algebra->arena, &execution->index_counts, address->left, size_t);
    bool is_telling = !address->right->is_opaque &&
                      address->right->weight <= (may_be_dim ? HEAVIEST_INDEX : HEAVIEST_DATA_INDEX);
    if (is_telling && (address->right->latest == 0 ||
                       ++*indexes <= (is_inline ? MOST_INDEXES : MOST_INDEXES / 4)))
        return address;
    return symbolic_index(execution->algebra, address->left, execution->anything, 0);
}

static void record(Execution *execution, Event event)
{
    Algebra *algebra = execution->algebra;
    Similar *similar = similar_to(execution, &event);
    size_t most = event.is_muted             ? 1
                  : is_about_null(&event)    ? MOST_USES_OF_POINTER
                  : event.subject->is_opaque ? MOST_SIMILAR / 2
                                             : MOST_SIMILAR;
    const Condition *path_condition = execution->state.path_condition;
    if (similar->count > most || path_condition == NEVER)
        return;
    EACH (other, *similar) {
        if (bdd_implies(algebra, path_condition, (*other)->when))
            return;
    }
    if (similar->count < most && event.inner)
        path_condition = bdd_and(algebra, substituted_condition(execution->call, event.inner->when),
                                 path_condition);
    event.when = similar->count == most
                     ? path_condition
                     : bdd_bounded(algebra, bdd_and(algebra, event.when ? event.when : ALWAYS,
                                                    path_condition));
    if (event.when == NEVER ||
        (is_about_null(&event) &&
         bdd_implies(algebra, event.when, symbolic_truth(algebra, event.subject))))
        return;
    event.is_muted |= similar->count == most;
    event.branches_before = execution->summary.branches.count;
    dependencies_add(&event.written, &execution->state.written);
    algebra->budget -= 4;
    Event *kept = NEW(algebra->arena, Event);
    *kept = event;
    PUSH(algebra->arena, *similar, kept);
    PUSH(algebra->arena, execution->summary.events, kept);
}

/* Calls `add` for each value that the subject can have. Returns false if it is no choice. */
static bool split(Execution *execution, Event event, void (*add)(Execution *, Event))
{
    const Symbolic *choice = event.subject;
    const Condition *when = event.when ? event.when : ALWAYS;
    for (int i = 0; choice->kind == SYMBOLIC_CHOICE && i < 2; i++) {
        event.subject = i == 0 ? choice->left : choice->right;
        event.when = bdd_choose(execution->algebra, choice->test, i == 0 ? when : NEVER,
                                i == 0 ? NEVER : when);
        if (event.when != NEVER)
            add(execution, event);
    }
    return choice->kind == SYMBOLIC_CHOICE;
}

void add_event(Execution *execution, Event event)
{
    if (split(execution, event, add_event) || event.subject->root < 0)
        return;
    if (is_about_null(&event) &&
        bdd_implies(execution->algebra, execution->state.path_condition,
                    symbolic_truth(execution->algebra, base_of(event.subject))))
        return;
    event.subject =
        is_about_null(&event) ? base_of(event.subject) : with_plain_index(execution, &event);

    /* What is written matters only in a view, which writes to fields. */
    const Symbolic *named =
        event.subject->kind == SYMBOLIC_INDEX ? event.subject->left : event.subject;
    if (event.value && (event.value->is_opaque || named->kind != SYMBOLIC_FIELD))
        event.value = execution->anything;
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
 * so: they would fill the path condition with the conditions of every loop. */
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
    const Condition *survives = bdd_choose(algebra, access.when ? access.when : ALWAYS,
                                           symbolic_truth(algebra, pointer), ALWAYS);
    execution->state.path_condition = bdd_and(algebra, survives, execution->state.path_condition);
}

void add_access(Execution *execution, Event event)
{
    if (split(execution, event, add_access))
        return;
    const Symbolic *address = event.subject;
    if (is_constant_zero(base_of(address)))
        execution->state.path_condition =
            bdd_choose(execution->algebra, event.when ? event.when : ALWAYS, NEVER,
                       execution->state.path_condition);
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
        Dependencies written =
            dependencies_at(address, is_whole ? (Scalar){.category = TYPE_STRUCT} : event.type);
        dependencies_add(&execution->state.written, &written);
    }
}
