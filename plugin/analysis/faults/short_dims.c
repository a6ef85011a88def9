#include "analysis/faults/short_dims.h"

#include "analysis/flow/names.h"
#include "analysis/remedies/amended.h"
#include "analysis/symbolic/condition.h"
#include "analysis/trials/clause_text.h"
#include "contract/meaning/types.h"

#define NO_AXIS SIZE_MAX

/* A length does not show which axis a number multiplies, if any: it may count batches or bytes. */
#define MULTIPLIER_WORDS "mult multiplier multiple factor scale times repeat repeats"

/* One of the dims, and what the length has in its place. */
typedef struct {
    size_t dims, axis, rank;
    const Symbolic *own, *source, *multiplier;
    size_t source_subject;
} WorkedOutDim;

/* Empty unless the subject is a struct of dims, with no data. */
static Symbolics axes_of(const Assumptions *assumptions, size_t index)
{
    Unit *unit = assumptions->unit;
    const ParamContract *subject = subject_at(assumptions->contract, index);
    const Symbolic *value = assumptions->subjects[index].value;
    if (!holds_tensors(subject) || subject->kind->presence == PRESENCE_DYNAMIC || !value)
        return (Symbolics){0};
    Layout layout = layout_at(unit, tensor_type_of(unit, subject), value);
    return layout.data ? (Symbolics){0} : fixed_dims(assumptions->algebra, &layout);
}

static size_t place_among(const Symbolics *all, const Symbolic *wanted)
{
    EACH (each, *all) {
        if (*each == wanted)
            return (size_t)(each - all->items);
    }
    return NO_AXIS;
}

/* It looks through `cop_max(0, n)` and `dims ? n : 0`. */
static void add_factors(Arena *arena, const Symbolic *length, Symbolics *factors)
{
    length = without_conversions(length);
    if (length->kind == SYMBOLIC_CHOICE && is_constant_zero(length->left)) {
        add_factors(arena, length->right, factors);
    } else if (length->kind == SYMBOLIC_CHOICE && is_constant_zero(length->right)) {
        add_factors(arena, length->left, factors);
    } else if (length->kind == SYMBOLIC_OPERATION && length->op == OPERATOR_MULTIPLY) {
        add_factors(arena, length->left, factors);
        add_factors(arena, length->right, factors);
    } else {
        PUSH(arena, *factors, length);
    }
}

/* The one axis that is no factor; or else, of those, the one that callers fill in. */
static size_t axis_left_out(const ParamContract *dims, const Symbolics *axes,
                            const Symbolics *factors)
{
    size_t count = 0, set_count = 0, last = NO_AXIS, last_set = NO_AXIS;
    for (size_t axis = 0; axis < axes->count; axis++) {
        if (place_among(factors, axes->items[axis]) != NO_AXIS)
            continue;
        count++;
        last = axis;
        if (is_filled_in(dims, axis, axes->count)) {
            set_count++;
            last_set = axis;
        }
    }
    return count == 1 ? last : set_count == 1 ? last_set : NO_AXIS;
}

/* The factors must have the same dim of another tensor, and one number that is no dim. */
static bool find_stand_in(const Assumptions *assumptions, const Symbolics *factors,
                          WorkedOutDim *dim)
{
    size_t sources = 0, multipliers = 0;
    EACH (factor, *factors) {
        size_t axis = NO_AXIS, owner = 0;
        while (axis == NO_AXIS && owner < subject_count(assumptions->contract)) {
            Symbolics axes = axes_of(assumptions, owner++);
            axis = place_among(&axes, *factor);
        }
        if (axis == NO_AXIS) {
            multipliers++;
            dim->multiplier = *factor;
        } else if (axis == dim->axis) {
            sources++;
            dim->source = *factor;
            dim->source_subject = owner - 1;
        }
    }
    return sources == 1 && multipliers == 1 && dim->multiplier->kind != SYMBOLIC_CONSTANT &&
           dim->own && dim->own->kind == SYMBOLIC_LOAD;
}

static bool depends_on(const Symbolic *atom, const Symbolic *number)
{
    Dependencies own = number->kind == SYMBOLIC_LOAD ? dependencies_at(number->left, number->type)
                                                     : number->dependencies;
    return dependencies_overlap(&atom->dependencies, &own);
}

static bool compares_dim(const Assumptions *assumptions, const Condition *test,
                         const WorkedOutDim *dim)
{
    Symbolics atoms = atoms_of(assumptions->algebra, test);
    EACH (atom, atoms) {
        if (depends_on(*atom, dim->own) &&
            (depends_on(*atom, dim->source) || depends_on(*atom, dim->multiplier)))
            return true;
    }
    return false;
}

/* Whoever compares them, in a clause or in the body, has seen to it. */
static bool is_compared(const Assumptions *assumptions, const WorkedOutDim *dim)
{
    const Summary *summary = summary_of(assumptions->unit, assumptions->contract->op->definition);
    bool is_seen_to = false;
    EACH (condition, assumptions->follower.conditions)
        is_seen_to = is_seen_to || compares_dim(assumptions, *condition, dim);
    EACH (branch, summary->branches)
        is_seen_to = is_seen_to || compares_dim(assumptions, branch->holds, dim);
    return is_seen_to;
}

static bool find_worked_out_dim(const Assumptions *assumptions, size_t buffer, WorkedOutDim *dim)
{
    Arena *arena = assumptions->unit->arena;
    const Contract *contract = assumptions->contract;
    Symbolics factors = {0};
    add_factors(arena, assumptions->subjects[buffer].list.size, &factors);
    for (size_t i = 0; factors.count > 1 && i < subject_count(contract); i++) {
        const ParamContract *dims = subject_at(contract, i);
        if (!are_dims_for(arena, dims->name, subject_at(contract, buffer)->name))
            continue;
        Symbolics axes = axes_of(assumptions, i);
        size_t axis = axis_left_out(dims, &axes, &factors);
        if (axis == NO_AXIS)
            continue;
        *dim = (WorkedOutDim){.dims = i, .axis = axis, .rank = axes.count, .own = axes.items[axis]};
        return find_stand_in(assumptions, &factors, dim) && !is_compared(assumptions, dim);
    }
    return false;
}

/* Empty if the annotation could not take it. */
static Remedy agreement(const Assumptions *assumptions, const WorkedOutDim *dim, const char *where)
{
    Unit *unit = assumptions->unit;
    const Contract *contract = assumptions->contract;
    const size_t subjects[] = {dim->dims, dim->source_subject};
    Amendments amendments = {0};
    for (size_t i = 0; i < COUNT(subjects); i++) {
        const ParamContract *subject = subject_at(contract, subjects[i]);
        size_t rank = axes_of(assumptions, subjects[i]).count;
        if (!is_filled_in(subject, dim->axis, rank))
            PUSH(unit->arena, amendments,
                 setting_axes(unit->arena, subject, 1U << dim->axis, rank));
    }
    PUSH(unit->arena, amendments, (Amendment){SIZE_MAX, NULL, KEYS[KEY_WHERE].name, where});
    return amended_contract(unit, contract, &amendments) ? (Remedy){.amendments = amendments}
                                                         : (Remedy){0};
}

bool find_short_dims(const Assumptions *assumptions, size_t buffer, Fault *fault)
{
    Arena *arena = assumptions->unit->arena;
    const ParamContract *subject = subject_at(assumptions->contract, buffer);
    WorkedOutDim dim;
    if (subject->kind->family != FAMILY_OUTPUT || holds_tensors(subject) ||
        !assumptions->subjects[buffer].list.size || !find_worked_out_dim(assumptions, buffer, &dim))
        return false;
    const char *source = formula_in_words(assumptions, dim.source),
               *multiplier = formula_in_words(assumptions, dim.multiplier);
    if (!source || !multiplier || dim.multiplier->kind == SYMBOLIC_OPERATION ||
        !name_has(arena, multiplier, MULTIPLIER_WORDS))
        return false;
    const char *product = format_string(arena, "%s * %s", source, multiplier),
               *own = format_string(arena, "%s.shape[%zu]",
                                    subject_at(assumptions->contract, dim.dims)->name, dim.axis);
    *fault = (Fault){
        .topic = {FAULT_OVERRUN, buffer, NULL},
        .is_write = true,
        .used = product,
        .short_dim = own,
        .remedy = agreement(assumptions, &dim, format_string(arena, "%s == %s", own, product))};
    Span name = assumptions->contract->op->definition->span;
    Spot site = {name.source ? name.source->path : NULL, (uint32_t)name.begin, (uint32_t)name.end};
    PUSH(arena, fault->path, (Descent){site, NULL});
    return true;
}
