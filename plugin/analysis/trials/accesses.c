/* Holds a run to the contract.
 *
 * One invariant serves every read and write, whether by index, by a moving pointer or by memcpy:
 * the offset plus the width lies within the extent. A run goes on after it has broken that, as if
 * the memory were there, and so finds out how much it would have needed. */
#include <assert.h>
#include <string.h>

#include "analysis/contracts/dtypes.h"
#include "analysis/trials/machine.h"
#include "cop_internal.h"

bool is_same_topic(Topic one, Topic other)
{
    return one.kind == other.kind && one.subject == other.subject && equal(one.array, other.array);
}

Watch *pass_watch(Machine *machine, const Code *code)
{
    for (Watch *watch = machine->watches; watch < machine->watches + machine->watch_count;
         watch++) {
        if (watch->inner == code &&
            watch->outer == (machine->depth > 0 ? machine->calls[0] : code)) {
            watch->is_reached = true;
            return watch;
        }
    }
    return NULL;
}

/* `inputs` are those that the fault itself hangs on, beside the way to it. */
static void add_mishap(Machine *machine, const Code *code, Mishap mishap, InputSet inputs)
{
    Outcome *outcome = &machine->outcome;
    const Code *outer = machine->depth > 0 ? machine->calls[0] : code;
    if (!is_running(machine))
        return;
    Watch *watch = pass_watch(machine, code);
    if (watch && is_same_topic(mishap.topic, machine->watched))
        watch->has_failed = true;
    for (const Mishap *known = machine->mishaps; known < machine->mishaps + outcome->mishap_count;
         known++) {
        if (known->path[0] == outer && known->path[known->depth] == code &&
            is_same_topic(known->topic, mishap.topic))
            return;
    }
    if (outcome->mishap_count == MOST_MISHAPS)
        return;
    Doubts at_stake =
        doubts_of_inputs(&machine->memory, outcome->decisive | inputs) |
        (mishap.topic.subject == NO_SUBJECT ? 0 : doubts_of_subject(mishap.topic.subject, false));
    mishap.is_doubted = (outcome->doubted & at_stake) != 0 || outcome->doubted == ALL_DOUBTS ||
                        (outcome->overflowed && !outcome->has_overflowed_size);
    mishap.inputs = inputs;
    mishap.depth = machine->depth;
    memcpy((void *)mishap.path, (const void *)machine->calls, machine->depth * sizeof *mishap.path);
    mishap.path[machine->depth] = code;
    machine->mishaps[outcome->mishap_count++] = mishap;
    outcome->relevant |= inputs;
}

static void advise(Machine *machine, const Input *input, int64_t value)
{
    if (input && !machine->outcome.advice.input)
        machine->outcome.advice = (Hint){input, value};
}

void judge_null(Machine *machine, const Code *code, Concrete pointer)
{
    const Input *origin = origin_of(&machine->memory, pointer);
    if (origin && origin->optional) {
        size_t subject = origin->optional - 1;
        bool is_of_element =
            subject_at(machine->memory.assumptions->contract, subject)->is_nullable;
        add_mishap(machine, code,
                   (Mishap){.topic = {FAULT_NULL, subject, NULL}, .is_of_element = is_of_element},
                   pointer.inputs);
    }
    advise(machine, origin, 1);
    end_run(machine, RUN_CRASHED);
}

/* The subject of a divisor that comes from several is the last. */
static size_t subject_of_inputs(const Memory *memory, InputSet inputs)
{
    size_t last = NO_SUBJECT;
    for (; inputs; inputs &= inputs - 1) {
        size_t subject = subject_of_object(memory->by_bit[__builtin_ctzll(inputs)]->object);
        last = last == NO_SUBJECT || subject > last ? subject : last;
    }
    return last;
}

void judge_divisor(Machine *machine, const Code *code, Concrete divisor)
{
    Memory *memory = &machine->memory;
    machine->outcome.decisive |= divisor.inputs;
    trace(machine, divisor);
    note_quantity(machine, divisor);
    pass_watch(machine, code);
    if (divisor.integer != 0)
        return;
    const Input *origin = origin_of(memory, divisor);
    const Region *region = origin ? origin->object->region : NULL;
    size_t subject =
        origin ? subject_of_object(origin->object) : subject_of_inputs(memory, divisor.inputs);
    bool is_said =
        subject == NO_SUBJECT ||
        subject_at(memory->assumptions->contract, subject)->kind->family != FAMILY_UNCHECKED;
    Mishap mishap = {.topic = {FAULT_DIVISOR, subject, NULL},
                     .formula = divisor.formula,
                     .is_of_element =
                         region && (region->kind != REGION_DIMS || region->is_of_element),
                     .is_of_shape = region && region->kind == REGION_DIMS};
    if (is_said)
        add_mishap(machine, code, mishap, divisor.inputs);
    advise(machine, origin, 1);
    end_run(machine, RUN_CRASHED);
}

static Mishap mishap_in(const Region *region, FaultKind kind, const Access *access)
{
    return (Mishap){.topic = {kind, region->subject, region->array},
                    .is_of_element = region->is_of_element,
                    .is_of_shape = region->kind == REGION_DIMS,
                    .is_write = access->is_write,
                    .size = region->count};
}

/* Returns the width of an element in bits. Data of the wrong dtype is taken to have the right one,
 * so that one fault gives one finding. */
static int64_t judge_use(Machine *machine, Region *region, const Access *access)
{
    const ParamContract *subject =
        subject_at(machine->memory.assumptions->contract, region->subject);
    machine->outcome.has_used_data = true;
    if (access->is_write && subject->kind->family == FAMILY_INPUT)
        add_mishap(machine, access->code, mishap_in(region, FAULT_WRITE, access),
                   access->pointer.inputs);
    if (region->kind == REGION_BUFFER || region->dtype == COP_DTYPE_ABSENT)
        return region->bits;
    DtypeUse use = dtype_use(access->type);
    if (cop_set_has(use.suitable, (uint32_t)region->dtype)) {
        region->is_used_oddly |= use.usual && use.usual != region->dtype;
        return region->bits;
    }
    Mishap mishap = mishap_in(region, FAULT_DTYPE, access);
    mishap.value = region->dtype;
    mishap.size = use.usual;
    add_mishap(machine, access->code, mishap, region->inputs);
    Outcome *outcome = &machine->outcome;
    if (!region->is_misused && outcome->wish_count < COUNT(outcome->wishes))
        outcome->wishes[outcome->wish_count++] = (struct Wish){region->dtype_formula, use.usual};
    region->is_misused = true;
    return region->bits ? access->width * 8 : 0;
}

static bool is_unset_at(const Region *region, int64_t index)
{
    return region->kind != REGION_DIMS
               ? region->is_unset
               : region->unset_axes == UINT32_MAX ||
                     (index >= 0 && index < HIGHEST_RANK && region->unset_axes >> index & 1);
}

static int64_t divided_down(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static bool judge_extent(Machine *machine, Region *region, const Access *access, int64_t bits)
{
    int64_t offset = access->pointer.integer;
    assert(bits > 0 && access->width > 0 && offset >= -FARTHEST && offset <= FARTHEST);
    int64_t end = offset + (access->width < FARTHEST ? access->width : FARTHEST);
    int64_t first = region->first_axis + divided_down(offset * 8, bits),
            need = region->first_axis + divided_down(end * 8 - 1, bits) + 1;
    bool is_inside = first >= 0 && need <= region->count, is_unset = is_unset_at(region, first);
    FaultKind kind =
        region->kind == REGION_DIMS || region->kind == REGION_LIST ? FAULT_BOUNDS : FAULT_OVERRUN;
    region->reach = need > region->reach ? need : region->reach;
    region->is_written |= access->is_write;
    region->is_underrun |= first < 0;
    Watch *watch = machine->watch_count > 0 ? pass_watch(machine, access->code) : NULL;
    if (watch && need > watch->need &&
        is_same_topic((Topic){kind, region->subject, region->array}, machine->watched))
        watch->need = need;
    if (is_inside && !is_unset)
        return true;
    Mishap mishap = mishap_in(region, kind, access);
    mishap.value = first < 0 || first >= region->count ? first : need - 1;
    mishap.is_unset = is_unset;
    add_mishap(machine, access->code, mishap, access->pointer.inputs | region->inputs);
    if (region->kind == REGION_DIMS && first >= region->count && need <= HIGHEST_RANK)
        advise(machine, region->sizes[0], need);
    return is_inside;
}

bool judge_access(Machine *machine, const Access *access)
{
    Concrete pointer = access->pointer;
    if (machine->watch_count > 0)
        pass_watch(machine, access->code);
    if (pointer.kind == CONCRETE_INTEGER)
        judge_null(machine, access->code, pointer);
    Region *region = pointer.object ? pointer.object->region : NULL;
    if (!region)
        return pointer.object != NULL;
    machine->outcome.decisive |= pointer.inputs;
    machine->outcome.relevant |= region->inputs;

    /* Whole arrays of dims are copied whatever the rank, and an op may give a tensor more. */
    if (region->kind == REGION_DIMS &&
        (access->is_write || access->type.category == TYPE_VOID || region->tensor->is_changed))
        return true;
    bool is_data = region->kind == REGION_DATA || region->kind == REGION_BUFFER;
    int64_t bits = is_data ? judge_use(machine, region, access) : region->bits;
    bool is_nominal = access->type.category != TYPE_VOID && access->width == NOMINAL_SIZE;
    if (!bits || (bits == (int64_t)NOMINAL_SIZE * 8) != is_nominal)
        return true;
    return judge_extent(machine, region, access, bits);
}

/* One of the sizes grows by as much as the run has lacked. */
static void advise_to_grow(Machine *machine, const Region *region)
{
    enum { LARGEST = 1 << 12 };
    size_t count = 0;
    while (count < COUNT(region->sizes) && region->sizes[count])
        count++;
    if (count == 0 || region->reach > LARGEST)
        return;
    const Input *size = region->sizes[machine->memory.run % count];
    for (size_t i = 0; i < count; i++)
        size = chosen_value(&machine->memory, region->sizes[i]) == 0 ? region->sizes[i] : size;
    int64_t old = (int32_t)chosen_value(&machine->memory, size);
    advise(machine, size,
           region->count > 0 ? (old * region->reach + region->count - 1) / region->count : old + 1);
}

static bool may_fill_in(const Machine *machine, size_t subject)
{
    EACH (region, machine->regions) {
        if ((*region)->subject == subject && (*region)->tensor && (*region)->tensor->is_changed)
            return true;
    }
    return machine->outcome.state != RUN_SUCCEEDED;
}

void finish_judging(Machine *machine)
{
    Outcome *outcome = &machine->outcome;
    outcome->relevant |= outcome->decisive;
    for (Mishap *mishap = machine->mishaps; mishap < machine->mishaps + outcome->mishap_count;
         mishap++)
        mishap->is_doubted |=
            mishap->is_unset && !mishap->is_of_shape && may_fill_in(machine, mishap->topic.subject);
    EACH (region, machine->regions) {
        if ((*region)->kind != REGION_DIMS && (*region)->reach > (*region)->count)
            advise_to_grow(machine, *region);
    }
}
