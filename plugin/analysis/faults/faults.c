#include "analysis/faults/faults.h"

#include "analysis/faults/short_dims.h"
#include "analysis/faults/sole_dtype.h"
#include "analysis/faults/suspicion.h"
#include "analysis/trials/clause_text.h"

/* The divisor's formula is known only in a run that is traced. */
static const char *used_in(Trials *trials, const Trial *trial)
{
    const Mishap *mishap = &trial->mishap;
    switch (mishap->topic.kind) {
    case FAULT_WRITE: return "data";
    case FAULT_DTYPE: return cop_dtype_name((cop_dtype)mishap->size);
    case FAULT_DIVISOR:
        mishap =
            replay(trials, trial, &(Trace){0}) ? mishap_on(&trials->machine, mishap->topic) : NULL;
        return mishap && mishap->formula && mishap->formula->kind != SYMBOLIC_CONSTANT
                   ? formula_in_words(trials->machine.memory.assumptions, mishap->formula)
                   : NULL;
    default: return NULL;
    }
}

static Fault fault_of_trial(Arena *arena, Trials *trials, const Trial *trial)
{
    const Mishap *mishap = &trial->mishap;
    Fault fault = {.topic = mishap->topic,
                   .is_of_element = mishap->is_of_element,
                   .is_of_shape = mishap->is_of_shape,
                   .is_unset = mishap->is_unset,
                   .is_write = mishap->is_write,
                   .value = mishap->value,
                   .size = mishap->size,
                   .used = used_in(trials, trial),
                   .call = call_text(trials, arena, trial)};
    for (size_t i = 0; i <= mishap->depth; i++) {
        const Code *code = mishap->path[i];
        PUSH(arena, fault.path,
             (Descent){code->site, code->kind == CODE_CALL ? code->callee->name : NULL});
    }
    PUSH(arena, fault.all_sites, fault.path.items->site);
    return fault;
}

static bool has_fault_on(const Faults *faults, Topic topic)
{
    EACH (fault, faults->all) {
        if (is_same_topic(fault->topic, topic))
            return true;
    }
    return false;
}

/* No clause keeps an op from writing to its input. */
static Remedy remedy_if_any(Trials *trials, const Trial *trial)
{
    return trial && trial->mishap.topic.kind != FAULT_WRITE ? remedy_for(trials, trial)
                                                            : (Remedy){0};
}

/* `trials` may be NULL. */
static void add_faults_of_kind(Assumptions *assumptions, const SolvedFaults *solved, Trials *trials,
                               FaultKind kind, Faults *faults)
{
    Arena *arena = assumptions->unit->arena;
    EACH (each, solved->all) {
        if (each->fault.topic.kind != kind)
            continue;
        PUSH(arena, faults->all, each->fault);
        const Trial *trial =
            trials ? trial_showing(trials, each->fault.topic, each->witness) : NULL;
        Remedy remedy = remedy_if_any(trials, trial);
        bool is_open = kind == FAULT_DTYPE && remedy.amendments.count == 0 && !remedy.is_body_wrong;
        LAST(faults->all).remedy =
            is_open ? sole_dtype_remedy(assumptions, each->fault.topic.subject) : remedy;
    }
    for (size_t i = 0; trials && i < trials->faults.count; i++) {
        Trial *trial = trials->faults.items[i];
        if (trial->mishap.topic.kind != kind || has_fault_on(faults, trial->mishap.topic))
            continue;
        shrink(trials, trial);
        Fault fault = fault_of_trial(arena, trials, trial);
        fault.remedy = remedy_if_any(trials, trial);
        PUSH(arena, faults->all, fault);
    }
}

static void add_short_dims(const Assumptions *assumptions, Faults *faults)
{
    for (size_t i = 0; !assumptions->is_too_large && i < subject_count(assumptions->contract);
         i++) {
        Fault fault;
        if (find_short_dims(assumptions, i, &fault))
            PUSH(assumptions->unit->arena, faults->all, fault);
    }
}

/* Without arithmetic, a buffer or a dim that is unset, the summary has all that a body can do
 * wrong. */
static bool may_have_more(const Summary *summary, const Contract *contract)
{
    bool may_have = !summary->is_known || summary->has_arithmetic;
    for (size_t i = 0; i < subject_count(contract); i++) {
        const ParamContract *subject = subject_at(contract, i);
        may_have = may_have || has_unset(subject) || (subject->length && !holds_tensors(subject));
    }
    return may_have;
}

Faults faults_of(Unit *unit, const Contract *contract, unsigned kinds, Suffices *suffices,
                 void *context)
{
    BodyAnalysis *analysis = analysis_of(unit);
    const Summary *summary = summary_of(unit, contract->op->definition);
    analysis->misses_function |= summary->misses_callee;
    analysis->algebra.budget = FUNCTION_BUDGET;
    Assumptions *assumptions = assumptions_of(unit, contract);
    Faults faults = {.is_skipped = !summary->is_known || assumptions->is_too_large};
    SolvedFaults solved = {0};
    for (FaultKind kind = 0; kind < FAULT_KINDS && !assumptions->is_too_large; kind++) {
        if (kinds >> kind & 1)
            solve_for_faults(assumptions, summary, kind, &solved);
        faults.is_skipped |= analysis->algebra.budget < 0;
    }

    /* The run will come back to this unit, with the callees of the others. */
    bool is_wasted = analysis->misses_function && analysis->is_provisional;
    bool searches = solved.gave_up || may_have_more(summary, contract);
    Trials *trials =
        !is_wasted && (searches || solved.all.count > 0) ? trials_open(unit, contract) : NULL;
    if (trials)
        search_for_faults(trials, !searches);
    bool is_done = false;
    for (FaultKind kind = 0; kind < FAULT_KINDS && !is_done; kind++) {
        if (kinds >> kind & 1 && kind == FAULT_OVERRUN)
            add_short_dims(assumptions, &faults);
        if (kinds >> kind & 1)
            add_faults_of_kind(assumptions, &solved, trials, kind, &faults);
        EACH (fault, faults.all)
            is_done = is_done ||
                      (suffices && fault->remedy.amendments.count > 0 && suffices(fault, context));
    }
    faults.is_skipped |=
        searches && own_routine(analysis, contract->op->definition)->binds_reference;
    faults.is_skipped |=
        trials && (trials->kept.count == 0 || (solved.gave_up && trials->finished_runs == 0));
    trials_close(trials);
    return faults;
}
