/* Asks the solver for arguments with which a suspicion is a fault. */
#include "analysis/faults/suspicion.h"
#include "analysis/symbolic/condition.h"

enum { MOST_TURNS = 6 };

/* What is known of one subject. */
typedef struct {
    SolvedFault first;   /* with no witness, it has none */
    Conditions excluded; /* each says that one of its faults does not happen */
} Record;

static Answer ask(Assumptions *assumptions, const Suspicion *suspicion, const Conditions *more)
{
    Arena *arena = assumptions->unit->arena;
    Conditions conditions =
        suspicion->element
            ? assumed_of_element(assumptions, suspicion->fault.topic.subject, suspicion->element)
            : (Conditions){0};
    EACH (condition, assumptions->follower.conditions)
        PUSH(arena, conditions, *condition);
    EACH (condition, *more)
        PUSH(arena, conditions, *condition);
    Question *question = NEW(arena, Question);
    *question = (Question){suspicion->when, suspicion->event->when, conditions, suspicion->focus,
                           assumptions->dims};
    return find_witness(assumptions->algebra, question);
}

static bool bears_on(Algebra *algebra, const Condition *test, const Symbolics *path)
{
    Symbolics atoms = atoms_of(algebra, test);
    EACH (atom, atoms) {
        EACH (other, *path) {
            if (*atom == *other)
                return true;
        }
    }
    return false;
}

/* The latest tests that the witness comes to, and that decide whether it gets to the fault. */
static void add_turns(Algebra *algebra, const Summary *summary, const Event *event,
                      Valuation *witness, Fault *fault)
{
    Symbolics path = atoms_of(algebra, event->when);
    VEC(Turn) backwards = {0};
    for (size_t i = event->branches_before;
         i-- > 0 && backwards.count < MOST_TURNS && algebra->budget >= 0;) {
        const Branch *branch = &summary->branches.items[i];
        bool is_reached = false, holds = false;
        if (truth_under(witness, branch->reached, &is_reached) && is_reached &&
            truth_under(witness, branch->holds, &holds) && bears_on(algebra, branch->holds, &path))
            PUSH(algebra->arena, backwards, (Turn){branch->site, holds});
    }
    while (backwards.count > 0)
        PUSH(algebra->arena, fault->turns, backwards.items[--backwards.count]);
}

static SolvedFault solved_fault(Assumptions *assumptions, const Summary *summary,
                                const Suspicion *suspicion, Valuation *witness)
{
    Algebra *algebra = assumptions->algebra;
    Fault fault = suspicion->fault;

    /* A dtype with a name makes the better example. */
    if (fault.topic.kind == FAULT_DTYPE) {
        const Condition *is_named =
            compared_with(algebra, suspicion->value, OPERATOR_NOT_EQUAL, COP_DTYPE_OTHER);
        Answer named = ask(assumptions, suspicion, &(Conditions){&is_named, 1, 1});
        witness = named.witness ? named.witness : witness;
    }
    for (const Event *event = suspicion->event; event; event = event->inner)
        PUSH(algebra->arena, fault.path, (Descent){event->site, event->callee});
    fault.is_by_contract =
        suspicion->event->kind == EVENT_REQUIRE || suspicion->event->kind == EVENT_OUTPUT;
    if (suspicion->value)
        value_under(witness, suspicion->value, &fault.value);
    if (suspicion->size && !value_under(witness, suspicion->size, &fault.size))
        fault.size = -1;
    add_turns(algebra, summary, suspicion->event, witness, &fault);
    return (SolvedFault){fault, witness};
}

/* Returns false if the solver gave up. */
static bool consider(Assumptions *assumptions, const Summary *summary, const Suspicion *suspicion,
                     Record *record)
{
    Algebra *algebra = assumptions->algebra;
    FaultKind kind = suspicion->fault.topic.kind;
    Answer answer = ask(assumptions, suspicion, &record->excluded);
    if (!answer.witness)
        return answer.verdict == SOLVER_NO;
    if (!record->first.witness)
        record->first = solved_fault(assumptions, summary, suspicion, answer.witness);
    Fault *fault = &record->first.fault;
    const char *used = suspicion->fault.used;
    if (kind == FAULT_NULL || kind == FAULT_WRITE) {
        PUSH(algebra->arena, fault->all_sites, suspicion->event->site);
        return true;
    }
    if (used && !has_string(&fault->all_used, used))
        PUSH(algebra->arena, fault->all_used, used);
    PUSH(algebra->arena, record->excluded, bdd_not(algebra, suspicion->when));
    return true;
}

void solve_for_faults(Assumptions *assumptions, const Summary *summary, FaultKind kind,
                      SolvedFaults *solved)
{
    Algebra *algebra = assumptions->algebra;
    size_t count = subject_count(assumptions->contract);
    Record *records = NEW_ARRAY(algebra->arena, Record, count);
    algebra->budget = FUNCTION_BUDGET;
    for (size_t i = 0; i < summary->events.count && algebra->budget >= 0; i++) {
        Suspicion suspicion;
        if (!suspect(assumptions, kind, summary->events.items[i], &suspicion))
            continue;
        suspicion.fault.topic.kind = kind;
        solved->gave_up |=
            !consider(assumptions, summary, &suspicion, &records[suspicion.fault.topic.subject]);
    }
    for (size_t i = 0; i < count; i++) {
        if (records[i].first.witness)
            PUSH(algebra->arena, solved->all, records[i].first);
    }
}
