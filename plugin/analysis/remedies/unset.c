#include "analysis/remedies/unset.h"

#include "analysis/remedies/amended.h"

/* Which of a tensor's dims the calls read. Each set has a bit for an axis. */
typedef struct {
    size_t subject;
    uint32_t by_some, by_all_that_succeed, by_all_that_work;
    bool has_seen_work;
} Reads;

/* Such a call may well stop before it has read the other dims. */
static bool has_met_empty_dim(Machine *machine)
{
    EACH (input, machine->memory.inputs) {
        if ((*input)->is_size && (*input)->bit & machine->outcome.relevant &&
            chosen_value(&machine->memory, *input) == 0)
            return true;
    }
    return false;
}

static void note_reads(Trials *trials, const Call *call)
{
    (void)call;
    Reads *reads = trials->observer;
    const Outcome *outcome = &trials->machine.outcome;
    uint32_t axes = 0;
    bool has_worked = outcome->has_used_data, is_there = false;
    EACH (each, trials->machine.regions) {
        const Region *region = *each;
        bool is_dim = region->kind == REGION_DIMS && region->subject == reads->subject;
        is_there |= is_dim;
        if (is_dim && region->reach > 0)
            axes |= 1U << region->first_axis;
        has_worked |= region->kind != REGION_DIMS && region->is_passed_on;
    }
    reads->by_some |= axes;
    if (!is_there || outcome->state != RUN_SUCCEEDED || outcome->first_guess ||
        has_met_empty_dim(&trials->machine))
        return;
    reads->by_all_that_succeed &= axes;
    if (has_worked && !outcome->has_empty_data) {
        reads->by_all_that_work &= axes;
        reads->has_seen_work = true;
    }
}

/* Where each dim is a field, callers often leave garbage in those that their call does not read. So
 * they are asked only for the dims without which no call does any work. */
static Remedy remedy_for_fields(const Assumptions *assumptions, const Mishap *mishap, size_t rank)
{
    Unit *unit = assumptions->unit;
    const ParamContract *subject = subject_at(assumptions->contract, mishap->topic.subject);
    Reads reads = {mishap->topic.subject, 1U << mishap->value, UINT32_MAX, UINT32_MAX, false};
    Remedy remedy = {0};
    Trials *trials = trials_open(unit, assumptions->contract);
    if (!trials)
        return remedy;
    trials->observe = note_reads;
    trials->observer = &reads;
    search_for_faults(trials, false);
    trials_close(trials);
    uint32_t wanted =
        reads.by_some & (reads.has_seen_work ? reads.by_all_that_work : reads.by_all_that_succeed);
    bool is_news = false;
    for (size_t axis = 0; axis < rank; axis++)
        is_news |= wanted >> axis & 1 && !is_filled_in(subject, axis, rank);
    if (!is_news)
        return (Remedy){.is_needless_for_some = true};
    PUSH(unit->arena, remedy.amendments, setting_axes(unit->arena, subject, wanted, rank));
    return amended_contract(unit, assumptions->contract, &remedy.amendments) ? remedy : (Remedy){0};
}

/* Once callers fill the shape in, the fault may be gone, or have a remedy of its own. */
static Remedy remedy_for_shape(const Assumptions *assumptions, Topic topic)
{
    Unit *unit = assumptions->unit;
    const Contract *contract = assumptions->contract;
    Remedy remedy = {0}, rest = {0};
    PUSH(unit->arena, remedy.amendments,
         setting_shape(unit->arena, subject_at(contract, topic.subject)));
    const Contract *amended = amended_contract(unit, contract, &remedy.amendments);
    Trials *trials = amended ? trials_open(unit, amended) : NULL;
    if (!trials)
        return rest;
    search_for_faults(trials, false);
    Trial *trial = trial_showing(trials, topic, NULL);
    if (trial) {
        shrink(trials, trial);
        rest = remedy_for(trials, trial);
    }
    bool is_mended = trial ? rest.amendments.count > 0 : trials->finished_runs > 0;
    trials_close(trials);
    EACH (amendment, rest.amendments)
        add_amendment(unit->arena, &remedy.amendments, *amendment);
    return is_mended ? remedy : rest;
}

Remedy remedy_for_unset(Machine *machine, const Mishap *mishap)
{
    const Assumptions *assumptions = machine->memory.assumptions;
    size_t index = mishap->topic.subject;
    const Symbolic *value = assumptions->subjects[index].value;
    const Layout *layout = mishap->topic.kind == FAULT_BOUNDS && !mishap->is_of_element && value
                               ? layout_of_tensor(machine, index, value)
                               : NULL;
    int64_t rank = layout && !layout->dims ? fixed_rank(layout, 0) : 0;
    return mishap->value >= 0 && mishap->value < rank
               ? remedy_for_fields(assumptions, mishap, (size_t)rank)
               : remedy_for_shape(assumptions, mishap->topic);
}
