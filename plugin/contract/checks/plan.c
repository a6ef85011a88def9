/* Each task is asked for at its usual place, and waits there until what it needs is done. */
#include "contract/checks/plan.h"

#include "contract/checks/lowering.h"
#include "contract/meaning/clauses.h"

typedef struct Task {
    enum { TASK_OWN_CHECKS, TASK_ELEMENTS, TASK_BINDINGS, TASK_CLAUSE } kind;
    size_t subject;
    const Clause *clause;
    Mentions mentions;
    VEC(struct Task *) needs;
    struct Task *before; /* the clause that is written before it, which it waits for too */
    bool is_asked_for, is_done;
    bool is_due, is_visited;
    bool is_held; /* until the shapes have been compared */
} Task;

typedef struct {
    Task own_checks, elements, bindings, *clauses;
    bool is_sized_by_dim;
    bool is_late; /* it is a part, or its length needs a dim or something that is late */
} Tasks;

typedef struct {
    Lowering *lowering;
    Arena *arena;
    const Contract *contract;
    Tasks *subjects;
    VEC(Task *) waiting;
} Planner;

static bool is_ready(const Task *task)
{
    EACH (need, task->needs) {
        if (!(*need)->is_done)
            return false;
    }
    return !task->is_held && (!task->before || task->before->is_done);
}

static void perform(Planner *planner, Task *task)
{
    static void (*const ADD[])(Lowering *) = {add_own_checks, add_checks_of_elements, add_bindings,
                                              add_clause};
    task->is_done = true;
    planner->lowering->subject = task->subject;
    planner->lowering->clause = task->clause;
    ADD[task->kind](planner->lowering);
}

static void perform_ready(Planner *planner, size_t first)
{
    for (size_t i = first; i < planner->waiting.count;) {
        Task *next = planner->waiting.items[i++];
        if (!is_ready(next))
            continue;
        perform(planner, next);
        for (; i < planner->waiting.count; i++)
            planner->waiting.items[i - 1] = planner->waiting.items[i];
        planner->waiting.count--;
        i = 0;
    }
}

static void ask_for(Planner *planner, Task *task)
{
    if (task->is_asked_for)
        return;
    task->is_asked_for = true;
    PUSH(planner->arena, planner->waiting, task);
    perform_ready(planner, planner->waiting.count - 1);
}

/* A dim that is wrong would have a list read past its end. So every shape that can be compared
 * without such a list is compared first, ahead of its turn if need be. */
static void release_held_lists(Planner *planner)
{
    for (size_t i = 0; i < subject_count(planner->contract); i++) {
        if (!planner->subjects[i].elements.is_held)
            continue;
        EACH (task, planner->waiting) {
            if ((*task)->clause && (*task)->clause->argument->key == KEY_SHAPE)
                (*task)->before = NULL;
        }
        perform_ready(planner, 0);
        planner->subjects[i].elements.is_held = false;
        perform_ready(planner, 0);
    }
}

/* Every early pattern, and late ones only until one is sure to be there. */
static void wait_for_symbol(Planner *planner, Task *task, const Symbol *symbol)
{
    bool is_sure = false;
    for (int late = 0; late < 2; late++) {
        EACH (binder, symbol->binders) {
            if (planner->subjects[*binder].is_late != late || (late && is_sure))
                continue;
            PUSH(planner->arena, task->needs, &planner->subjects[*binder].bindings);
            is_sure = is_sure ||
                      subject_at(planner->contract, *binder)->kind->presence == PRESENCE_REQUIRED;
        }
    }
}

/* Lengths that are plain C may read each other, and then wait only for what is late. */
static void wait_for_mentions(Planner *planner, Task *task, bool only_late)
{
    EACH (symbol, task->mentions.symbols)
        wait_for_symbol(planner, task, *symbol);
    EACH (index, task->mentions.subjects) {
        Tasks *other = &planner->subjects[*index];
        if (other->is_late || other->is_sized_by_dim || !only_late)
            PUSH(planner->arena, task->needs, &other->elements);
    }
}

static Task clause_task(Planner *planner, size_t subject, const Clause *clause)
{
    Task task = {.kind = TASK_CLAUSE, .subject = subject, .clause = clause};
    add_mentions(planner->arena, clause->value, &task.mentions);
    wait_for_mentions(planner, &task, false);
    return task;
}

static void find_late_subjects(Planner *planner)
{
    size_t count = subject_count(planner->contract);
    for (size_t i = 0; i < count; i++) {
        const ParamContract *subject = subject_at(planner->contract, i);
        Task *own = &planner->subjects[i].own_checks;
        *own = (Task){.kind = TASK_OWN_CHECKS, .subject = i};
        add_mentions(planner->arena, subject->length, &own->mentions);
        planner->subjects[i].is_sized_by_dim = own->mentions.symbols.count > 0;
        EACH (read, own->mentions.subjects) {
            const ParamContract *other = subject_at(planner->contract, *read);
            planner->subjects[i].is_sized_by_dim |=
                holds_tensors(other) && other->kind->presence != PRESENCE_DYNAMIC;
        }
        add_mentions(planner->arena, subject->at, &own->mentions);
        planner->subjects[i].is_late = subject->at || planner->subjects[i].is_sized_by_dim;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (Tasks *tasks = planner->subjects; tasks < planner->subjects + count; tasks++) {
            EACH (read, tasks->own_checks.mentions.subjects) {
                has_changed = has_changed || (planner->subjects[*read].is_late && !tasks->is_late);
                tasks->is_late = tasks->is_late || planner->subjects[*read].is_late;
            }
        }
    }
}

static void make_tasks(Planner *planner, size_t index)
{
    const ParamContract *subject = subject_at(planner->contract, index);
    Tasks *tasks = &planner->subjects[index];
    wait_for_mentions(planner, &tasks->own_checks, subject->is_length_plain);
    tasks->elements =
        (Task){.kind = TASK_ELEMENTS, .subject = index, .is_held = tasks->is_sized_by_dim};
    PUSH(planner->arena, tasks->elements.needs, &tasks->own_checks);
    tasks->bindings = (Task){.kind = TASK_BINDINGS, .subject = index};
    PUSH(planner->arena, tasks->bindings.needs, &tasks->elements);
    tasks->clauses = NEW_ARRAY(planner->arena, Task, subject->clauses.count);
    for (size_t i = 0; i < subject->clauses.count; i++) {
        const Clause *clause = &subject->clauses.items[i];
        tasks->clauses[i] = clause_task(planner, index, clause);
        PUSH(planner->arena, tasks->clauses[i].needs,
             clause->binds ? &tasks->bindings : &tasks->elements);
    }
}

static bool names_no_other(const Task *task)
{
    EACH (index, task->mentions.subjects) {
        if (*index != task->subject)
            return false;
    }
    return task->mentions.symbols.count == 0 && !task->clause->binds;
}

/* What a length reads comes first, with those of its clauses that may protect the list. */
static void ask_for_own_checks(Planner *planner, size_t index, bool *is_visited)
{
    if (is_visited[index])
        return;
    is_visited[index] = true;
    Task *own = &planner->subjects[index].own_checks;
    EACH (read, own->mentions.subjects) {
        if (index < planner->contract->params.count && *read >= planner->contract->params.count)
            continue;
        ask_for_own_checks(planner, *read, is_visited);
        for (size_t i = 0; i < subject_at(planner->contract, *read)->clauses.count; i++) {
            Task *task = &planner->subjects[*read].clauses[i];
            if (names_no_other(task) &&
                !bounds_data(subject_at(planner->contract, *read), task->clause))
                ask_for(planner, task);
        }
    }
    ask_for(planner, own);
    ask_for(planner, &planner->subjects[index].elements);
}

static void ask_for_ranks(Planner *planner, size_t index)
{
    const ParamContract *subject = subject_at(planner->contract, index);
    const Clause *rank = clause_of(subject, KEY_RANK);
    if (rank)
        ask_for(planner, &planner->subjects[index].clauses[rank - subject->clauses.items]);
    ask_for(planner, &planner->subjects[index].bindings);
}

typedef enum { GROUP_ATTRIBUTES, GROUP_INPUTS, GROUP_OUTPUTS } Group;

static void ask_for_clauses(Planner *planner, Group group)
{
    for (size_t index = 0; index < subject_count(planner->contract); index++) {
        const ParamContract *subject = subject_at(planner->contract, index);
        const Kind *kind = subject->kind;
        if (group != (kind->family == FAMILY_OUTPUT ? GROUP_OUTPUTS
                      : kind_is_attribute(kind) || kind->family == FAMILY_KERNEL_NAME
                          ? GROUP_ATTRIBUTES
                          : GROUP_INPUTS))
            continue;
        const Clause *rank = clause_of(subject, KEY_RANK);
        Task *before = NULL;
        for (size_t i = 0; i < subject->clauses.count; i++) {
            Task *task = &planner->subjects[index].clauses[i];
            if (task->clause == rank || bounds_data(subject, task->clause))
                continue;
            if (!task->is_asked_for) {
                task->before = before;
                PUSH(planner->arena, task->needs, &planner->subjects[index].bindings);
            }
            ask_for(planner, task);
            before = task;
        }
    }
}

/* Whether it waits for nothing that is written after what has been asked for. */
static bool is_due(Task *task)
{
    if (task->is_done || task->is_due || task->is_visited || !task->is_asked_for)
        return task->is_done || task->is_due;
    bool are_due = task->is_visited = true;
    EACH (need, task->needs)
        are_due = are_due && is_due(*need);
    task->is_visited = false;
    return task->is_due = are_due;
}

/* A `where` may protect what follows it, and so that waits while it does. */
static void ask_for_trailing(Planner *planner, bool *is_visited)
{
    size_t part = planner->contract->params.count;
    const Clause *where = planner->contract->wheres.items;
    Task *protector = NULL;
    EACH (entry, *planner->contract->trailing) {
        if (entry->name) {
            planner->subjects[part].own_checks.before = protector;
            ask_for_own_checks(planner, part, is_visited);
            ask_for_ranks(planner, part++);
        } else if (entry->arguments.items->key == KEY_WHERE) {
            Task *task = NEW(planner->arena, Task);
            *task = clause_task(planner, NO_SUBJECT, where++);
            task->before = protector;
            ask_for(planner, task);
            protector = is_due(task) ? task : protector;
        }
    }
}

/* Data is read last, so that a wrong dim or dtype has been refused by then. */
static void ask_for_bounds_on_data(Planner *planner)
{
    for (size_t index = 0; index < subject_count(planner->contract); index++) {
        const ParamContract *subject = subject_at(planner->contract, index);
        for (size_t i = 0; i < subject->clauses.count; i++) {
            if (bounds_data(subject, &subject->clauses.items[i]))
                ask_for(planner, &planner->subjects[index].clauses[i]);
        }
    }
}

static Problem circle_at(const Planner *planner, size_t index)
{
    const char *detail = "needs a value that can be read only after it";
    const ParamContract *subject = subject_at(planner->contract, index);
    const Argument *length = entry_argument(subject->entry, KEY_LENGTH);
    if (!subject->at)
        return (Problem){.kind = PROBLEM_BAD_LENGTH, .index = index, .detail = detail};
    return bad_clause(planner->lowering->arena,
                      length ? length : entry_argument(subject->entry, KEY_AT), (Token){0}, detail);
}

bool plan_checks(Unit *unit, Contract *contract, Problem *problem)
{
    Arena scratch = {0};
    size_t count = subject_count(contract);
    Planner planner = {.lowering = start_lowering(unit, contract),
                       .arena = &scratch,
                       .contract = contract,
                       .subjects = NEW_ARRAY(&scratch, Tasks, count)};
    bool *is_visited = NEW_ARRAY(&scratch, bool, count);
    Mentions mentions = all_mentions(&scratch, contract);
    EACH (symbol, mentions.symbols)
        (*symbol)->uses++;
    find_late_subjects(&planner);
    for (size_t i = 0; i < count; i++)
        make_tasks(&planner, i);

    for (size_t i = 0; i < contract->params.count; i++)
        ask_for_own_checks(&planner, i, is_visited);
    for (size_t i = 0; i < contract->params.count; i++)
        ask_for_ranks(&planner, i);
    ask_for_clauses(&planner, GROUP_ATTRIBUTES);
    ask_for_clauses(&planner, GROUP_INPUTS);
    ask_for_trailing(&planner, is_visited);
    ask_for_clauses(&planner, GROUP_OUTPUTS);

    release_held_lists(&planner);
    ask_for_bounds_on_data(&planner);

    size_t stuck = 0;
    while (stuck < count && planner.subjects[stuck].own_checks.is_done)
        stuck++;
    *problem = stuck < count
                   ? circle_at(&planner, stuck)
                   : (Problem){.kind = PROBLEM_BAD_LAYOUT, .layout = planner.lowering->bad_layout};
    for (size_t i = 0; i < count; i++) {
        const SubjectState *state = &planner.lowering->subjects[i];
        if (state->shaping && !state->shaped->is_declared)
            state->shaping->body.count = 0;
    }
    contract->plan = planner.lowering->plan;
    arena_free(&scratch);
    return stuck == count && !planner.lowering->bad_layout;
}
