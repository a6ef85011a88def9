#include "analysis/faults/faults.h"

#include "analysis/faults/suspicion.h"
#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/witness.h"

enum { MOST_TURNS = 6, MOST_REMEDIES = 4 };

/* What is known of one subject. */
typedef struct {
    Fault fault; /* its first; with no event, it has none */
    Candidates remedies;
    bool is_beyond_remedy;
} Finding;

/* `more` may be NULL. */
static Valuation *witness_of(Assumptions *assumptions, const Suspicion *suspicion,
                             const Candidates *remedies, const Condition *more)
{
    Arena *arena = assumptions->unit->arena;
    Conditions conditions =
        suspicion->element
            ? assumed_of_element(assumptions, suspicion->fault.subject, suspicion->element)
            : (Conditions){0};
    EACH (condition, assumptions->follower.conditions)
        PUSH(arena, conditions, *condition);
    EACH (remedy, *remedies)
        PUSH(arena, conditions, remedy->holds);
    if (more)
        PUSH(arena, conditions, more);
    Question *question = NEW(arena, Question);
    *question = (Question){suspicion->when, suspicion->fault.event->when, conditions,
                           suspicion->focus, assumptions->dims};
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
static void add_turns(Algebra *algebra, const Summary *summary, Valuation *witness, Fault *fault)
{
    Symbolics path = atoms_of(algebra, fault->event->when);
    VEC(Turn) backwards = {0};
    for (size_t i = fault->event->branches_before;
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

/* A clause that no call can meet, together with the contract, rules out every fault and is no
 * remedy. */
static bool can_hold(Assumptions *assumptions, const Suspicion *suspicion,
                     const Candidates *remedies, const Condition *more)
{
    Suspicion any = *suspicion;
    any.when = more;
    any.focus = (Sources){0};
    any.fault.event = &(Event){.when = ALWAYS};
    return witness_of(assumptions, &any, remedies, NULL) != NULL;
}

static void add_remedy(Assumptions *assumptions, FaultKind kind, const Suspicion *suspicion,
                       Finding *finding)
{
    Candidates candidates = remedies_for(assumptions, kind, suspicion),
               *remedies = &finding->remedies;
    EACH (candidate, candidates) {
        if (witness_of(assumptions, suspicion, remedies, candidate->holds) ||
            !can_hold(assumptions, suspicion, remedies, candidate->holds))
            continue;
        size_t kept = 0;
        EACH (remedy, *remedies) {
            /* One that the new one implies is needless. */
            if (can_hold(assumptions, suspicion, &(Candidates){candidate, 1, 1},
                         negation(assumptions->algebra, remedy->holds)))
                remedies->items[kept++] = *remedy;
        }
        remedies->count = kept;
        PUSH(assumptions->unit->arena, *remedies, *candidate);
        finding->is_beyond_remedy =
            remedies->count > (kind == FAULT_NULL || kind == FAULT_DTYPE ? 1 : MOST_REMEDIES);
        return;
    }
    finding->is_beyond_remedy = true;
}

static Remedy remedy_of(Assumptions *assumptions, FaultKind kind, const Finding *finding)
{
    Arena *arena = assumptions->unit->arena;
    const ParamContract *subject = subject_at(assumptions->contract, finding->fault.subject);
    if (kind == FAULT_WRITE)
        return (Remedy){.kind = kind_of(FAMILY_OUTPUT, subject->kind->presence)};
    if (kind == FAULT_NULL && finding->is_beyond_remedy && !subject->is_nullable)
        return (Remedy){.kind = kind_of(subject->kind->family, PRESENCE_REQUIRED)};
    if (kind == FAULT_DIVISOR && finding->fault.is_of_element && !finding->fault.is_of_shape &&
        !clause_of(subject, KEY_ABOVE))
        return (Remedy){.clause = "above = 0"};
    if (finding->is_beyond_remedy)
        return (Remedy){0};
    Strings texts = {0};
    EACH (remedy, finding->remedies)
        PUSH(arena, texts, remedy->text);
    const char *all = join_strings(arena, &texts, " && ");
    return kind == FAULT_DTYPE ? (Remedy){.clause = all} : (Remedy){.where = all};
}

static void consider(Assumptions *assumptions, FaultKind kind, const Summary *summary,
                     const Suspicion *suspicion, Finding *finding)
{
    bool goes_by_place = kind == FAULT_NULL || kind == FAULT_WRITE;
    if (finding->fault.event && goes_by_place &&
        witness_of(assumptions, suspicion, &(Candidates){0}, NULL))
        PUSH(assumptions->unit->arena, finding->fault.all_sites, suspicion->fault.event->site);
    Valuation *witness = finding->is_beyond_remedy
                             ? NULL
                             : witness_of(assumptions, suspicion, &finding->remedies, NULL);
    if (!witness)
        return;
    Fault *fault = &finding->fault;
    if (!fault->event) {
        /* A dtype with a name makes the better example. */
        Valuation *named =
            kind == FAULT_DTYPE
                ? witness_of(assumptions, suspicion, &finding->remedies,
                             compared(assumptions->algebra, suspicion->value, OPERATOR_NOT_EQUAL,
                                      symbolic_constant(assumptions->algebra, COP_DTYPE_OTHER)))
                : NULL;
        witness = named ? named : witness;
        *fault = suspicion->fault;
        if (goes_by_place)
            PUSH(assumptions->unit->arena, fault->all_sites, fault->event->site);
        if (suspicion->value)
            value_under(witness, suspicion->value, &fault->value);
        if (suspicion->size && !value_under(witness, suspicion->size, &fault->size))
            fault->size = -1;
        add_turns(assumptions->algebra, summary, witness, fault);
    }
    const char *used = suspicion->fault.used;
    if (used && !goes_by_place && !has_string(&fault->all_used, used))
        PUSH(assumptions->unit->arena, fault->all_used, used);
    add_remedy(assumptions, kind, suspicion, finding);
}

Faults faults_of(Unit *unit, const Contract *contract, FaultKind kind)
{
    BodyAnalysis *analysis = analysis_of(unit);
    const Summary *summary = summary_of(unit, contract->op->definition);
    Faults faults = {0};
    analysis->misses_function |= summary->misses_callee;
    analysis->algebra.budget = FUNCTION_BUDGET;
    Assumptions *assumptions = assumptions_of(unit, contract);
    assumptions->is_too_large |= analysis->algebra.budget < 0;
    Finding *findings = NEW_ARRAY(unit->arena, Finding, subject_count(contract));
    for (size_t i = 0;
         !assumptions->is_too_large && i < summary->events.count && analysis->algebra.budget >= 0;
         i++) {
        Suspicion suspicion;
        if (suspect(assumptions, kind, summary->events.items[i], &suspicion))
            consider(assumptions, kind, summary, &suspicion, &findings[suspicion.fault.subject]);
    }
    if (!summary->is_known || assumptions->is_too_large || analysis->algebra.budget < 0)
        analysis->last_skipped = contract->op->definition;
    for (Finding *finding = findings; finding < findings + subject_count(contract); finding++) {
        finding->is_beyond_remedy |= analysis->algebra.budget < 0;
        finding->fault.remedy =
            finding->fault.event ? remedy_of(assumptions, kind, finding) : (Remedy){0};
        if (finding->fault.event)
            PUSH(unit->arena, faults, finding->fault);
    }
    return faults;
}
