#include "analysis/contracts/assumptions.h"

#include "analysis/contracts/limits.h"
#include "analysis/symbolic/condition.h"
#include "cop_internal.h"

/* Of every list, so many elements are followed without being asked about. */
enum { FIRST_NUMBERS = 4, FIRST_TENSORS = 1, MOST_TENSORS = 4 };

/* ---- The limits of a profile ---------------------------------------------------------------- */

static void assume_dims(Assumptions *assumptions, const cop_profile *profile,
                        const ListFormula *shape, int64_t most)
{
    Follower *follower = &assumptions->follower;
    Algebra *algebra = follower->algebra;
    DimLimits *dims = &assumptions->dims;
    most = most < profile->max_rank ? most : profile->max_rank;
    assume(follower,
           compared_with(algebra, shape->size, OPERATOR_GREATER_EQUAL, profile->min_rank));
    assume(follower, compared_with(algebra, shape->size, OPERATOR_LESS_EQUAL,
                                   most < HIGHEST_RANK ? most : HIGHEST_RANK));
    dependencies_add(&dims->dependencies, &shape->dependencies);
    dims->least = profile->min_dim > dims->least ? profile->min_dim : dims->least;
    dims->most = profile->max_dim < dims->most ? profile->max_dim : dims->most;

    /* A witness has small numbers, so a larger limit would only cost time. */
    if (profile->max_total_size < INT32_MAX)
        assume(follower, compared_with(algebra, folded(algebra, shape, OPERATOR_MULTIPLY),
                                       OPERATOR_LESS_EQUAL, (int64_t)profile->max_total_size));
}

/* A dtype or a format, which may be NULL for one that is not understood. */
static void assume_enumerator(Follower *follower, const cop_profile *profile, uint32_t field,
                              const Symbolic *value)
{
    Algebra *algebra = follower->algebra;
    uint64_t set = field == COP_FIELD_DTYPE ? profile->dtypes & COP_NAMED_DTYPES
                                            : profile->formats & COP_NAMED_FORMATS;
    set |= !(profile->required_fields & field);
    if (!value || value->is_opaque)
        return;
    const Condition *is_allowed = NEVER;
    for (int64_t first = 0, end = 0; set >> first; first = end + 1) {
        for (end = first; set >> end & 1;)
            end++;
        if (end > first)
            is_allowed = bdd_or(
                algebra, is_allowed,
                bdd_and(algebra, compared_with(algebra, value, OPERATOR_GREATER_EQUAL, first),
                        compared_with(algebra, value, OPERATOR_LESS, end)));
    }
    assume(follower, is_allowed);
}

/* A cop_tensor, or one with a view. */
static void assume_tensor(Assumptions *assumptions, size_t index, const Symbolic *tensor)
{
    const ParamContract *subject = subject_at(assumptions->contract, index);
    const cop_profile *profile = &assumptions->subjects[index].profile;
    Layout layout =
        layout_at(assumptions->unit, tensor_type_of(assumptions->unit, subject), tensor);
    ListFormula shape = shape_formula(assumptions->algebra, layout);
    if (layout.rank && !(subject->unset.fields & COP_FIELD_SHAPE))
        assume_dims(assumptions, profile, &shape, COP_MAX_RANK);
    if (!(subject->unset.fields & COP_FIELD_DTYPE))
        assume_enumerator(&assumptions->follower, profile, COP_FIELD_DTYPE, layout.dtype);
    if (!(subject->unset.fields & COP_FIELD_FORMAT))
        assume_enumerator(&assumptions->follower, profile, COP_FIELD_FORMAT, layout.format);
}

/* ---- Lists ---------------------------------------------------------------------------------- */

static void note_check_of_elements(Assumptions *assumptions, size_t index)
{
    Checks *scopes = &assumptions->subjects[index].of_elements;
    if (!assumptions->element && (scopes->count == 0 || LAST(*scopes) != assumptions->scope))
        PUSH(assumptions->unit->arena, *scopes, assumptions->scope);
}

static void assume_extent(Assumptions *assumptions, size_t index, const Term *data,
                          const Term *size)
{
    Follower *follower = &assumptions->follower;
    ListFormula list = array_formula(follower, data, formula_of(follower, size));
    assume(follower, compared_with(follower->algebra, list.size, OPERATOR_GREATER_EQUAL, 0));
    if (list.address && base_of(list.address) == list.address)
        assume(follower, bdd_or(follower->algebra, symbolic_truth(follower->algebra, list.address),
                                compared_with(follower->algebra, list.size, OPERATOR_EQUAL, 0)));
    if (!assumptions->element && list.address)
        assumptions->subjects[index].list = list;
}

static void assume_not_empty(Assumptions *assumptions, size_t index)
{
    const AssumedSubject *subject = &assumptions->subjects[index];
    if (subject->list.size && !subject->profile.allow_empty_dynamic_list)
        assume(&assumptions->follower,
               compared_with(assumptions->algebra, subject->list.size, OPERATOR_GREATER, 0));
}

/* A list of a fixed length is followed further than one of any. */
static int64_t tensors_followed(const Assumptions *assumptions, const Symbolic *size)
{
    bool is_longer = assumptions->tensors > FIRST_TENSORS && size->kind == SYMBOLIC_CONSTANT &&
                     size->number <= DISTINCT_ELEMENTS;
    return is_longer ? size->number : assumptions->tensors;
}

static void assume_tensors(Assumptions *assumptions, size_t index)
{
    const ListFormula *list = &assumptions->subjects[index].list;
    note_check_of_elements(assumptions, index);
    assume_not_empty(assumptions, index);
    if (!list->size)
        return;
    Algebra *algebra = assumptions->algebra;
    if (assumptions->element) {
        assume_tensor(assumptions, index, item_formula(algebra, list, assumptions->element));
        return;
    }
    const Condition *outer = assumptions->follower.reached;
    for (int64_t i = 0; i < tensors_followed(assumptions, list->size); i++) {
        assumptions->follower.reached =
            bdd_and(algebra, compared_with(algebra, list->size, OPERATOR_GREATER, i), outer);
        assume_tensor(assumptions, index,
                      item_formula(algebra, list, symbolic_constant(algebra, i)));
    }
    assumptions->follower.reached = outer;
}

/* Each clause uses them anew, so what they held must not show through. */
static void clear_temporaries(Assumptions *assumptions)
{
    EACH (slot, assumptions->contract->plan->slots) {
        if ((*slot)->kind <= SLOT_AXES)
            assumptions->follower.slots[(*slot)->index] = (SlotFormula){0};
    }
}

static void follow_clauses(Assumptions *assumptions, const Checks *scopes, bool are_outermost)
{
    EACH (scope, *scopes) {
        assumptions->scope = are_outermost ? *scope : assumptions->scope;
        clear_temporaries(assumptions);
        follow_checks(&assumptions->follower, &(Checks){scope, 1, 1});
    }
}

static void follow_elements(Assumptions *assumptions, const GuardCheck *loop)
{
    Follower *follower = &assumptions->follower;
    Algebra *algebra = follower->algebra;
    const Kind *kind = subject_at(assumptions->contract, loop->subject)->kind;
    bool is_outer = equal(loop->slot->name, "cop_index_");
    const Condition *outer = follower->reached;
    const Symbolic *size = formula_of(follower, loop->term);
    int64_t count = kind->presence == PRESENCE_DYNAMIC && is_outer
                        ? tensors_followed(assumptions, size)
                        : assumptions->numbers;
    note_check_of_elements(assumptions, loop->subject);
    for (int64_t i = 0; i < count && (i == 0 || !assumptions->element); i++) {
        const Symbolic *position =
            assumptions->element ? assumptions->element : symbolic_constant(algebra, i);
        follower->slots[loop->slot->index].value = position;
        follower->reached =
            assumptions->element
                ? outer
                : bdd_and(algebra, compared(algebra, position, OPERATOR_LESS, size), outer);
        follow_clauses(assumptions, &loop->body, false);
    }
    follower->reached = outer;
}

/* ---- A subject's own checks ----------------------------------------------------------------- */

static void assume_kind(Assumptions *assumptions, size_t index, const Term *term)
{
    Follower *follower = &assumptions->follower;
    Algebra *algebra = follower->algebra;
    Unit *unit = assumptions->unit;
    const ParamContract *subject = subject_at(assumptions->contract, index);
    const Condition *outer = follower->reached,
                    *is_there = subject->fit.pointers > 0
                                    ? condition_of(follower, term_is_set(unit->arena, term))
                                    : ALWAYS;
    const Symbolic *value = formula_of(follower, term);
    if (subject->kind->presence == PRESENCE_OPTION)
        follower->reached = bdd_and(algebra, is_there, outer);
    assume(follower, is_there);
    if (class_is_list(subject->fit.type_class))
        assume_extent(assumptions, index, term_field(unit, term, "data"),
                      term_field(unit, term, "size"));
    if (subject->fit.type_class == CLASS_TENSOR_LIST)
        assume_tensors(assumptions, index);
    else if (subject->fit.form == FORM_TENSOR)
        assume_tensor(assumptions, index, value);
    else if (subject->fit.form == FORM_INTEGER)
        assume(follower,
               bdd_not(algebra,
                       condition_of(follower, term_helper(unit->arena, HELPER_HUGE, term, NULL))));
    follower->reached = outer;
}

static void assume_own(Assumptions *assumptions, const GuardCheck *check)
{
    Follower *follower = &assumptions->follower;
    const cop_profile *profile = &assumptions->subjects[check->subject].profile;
    const Term **operands = check->operands.items;
    if (check->own == OWN_POINTER || check->own == OWN_TENSOR)
        assume(follower,
               condition_of(follower, term_is_set(assumptions->unit->arena, operands[0])));
    switch (check->own) {
    case OWN_KIND: assume_kind(assumptions, check->subject, operands[0]); break;
    case OWN_EXTENT: assume_extent(assumptions, check->subject, operands[0], operands[1]); break;
    case OWN_NOT_EMPTY: assume_not_empty(assumptions, check->subject); break;
    case OWN_ELEMENTS:
        if (holds_tensors(subject_at(assumptions->contract, check->subject)))
            assume_tensors(assumptions, check->subject);
        break;
    case OWN_TENSOR:
        assume_tensor(assumptions, check->subject, formula_of(follower, operands[0]));
        break;
    case OWN_DIMS: {
        ListFormula shape = array_formula(follower, operands[0], formula_of(follower, operands[1]));
        assume_dims(assumptions, profile, &shape, formula_of(follower, operands[2])->number);
        break;
    }
    case OWN_DTYPE:
        follower->slots[check->slot->index].value = formula_of(follower, operands[0]);
        assume_enumerator(follower, profile, COP_FIELD_DTYPE,
                          follower->slots[check->slot->index].value);
        break;
    case OWN_FORMAT:
        assume_enumerator(follower, profile, COP_FIELD_FORMAT, formula_of(follower, operands[0]));
        break;
    default: break;
    }
}

static void follow_subject(Follower *follower, const GuardCheck *check)
{
    Assumptions *assumptions = (Assumptions *)follower;
    if (check->kind == CHECK_EACH)
        follow_elements(assumptions, check);
    else if (check->kind == CHECK_OWN)
        assume_own(assumptions, check);
    else if (!assumptions->element)
        assumptions->subjects[check->subject].value = formula_of(follower, check->term);
}

static Follower follower_of(Unit *unit, const Contract *contract)
{
    Algebra *algebra = &analysis_of(unit)->algebra;
    const Symbolic **params = NEW_ARRAY(unit->arena, const Symbolic *, contract->params.count + 1);
    SlotFormula *slots = NEW_ARRAY(unit->arena, SlotFormula, contract->plan->slots.count + 1);
    ListFormula *no_run = NEW(unit->arena, ListFormula);
    no_run->size = symbolic_constant(algebra, -1);
    for (size_t i = 0; i < contract->params.count; i++)
        params[i] =
            symbolic_param(algebra, i, scalar_of_param(contract->defined->params.items[i].type));
    EACH (each, contract->plan->slots) {
        SlotKind kind = (*each)->kind;
        slots[(*each)->index] =
            (SlotFormula){symbolic_constant(algebra, kind == SLOT_OF_TENSOR ? 0 : -1),
                          kind == SLOT_RUN ? no_run : NULL};
    }
    return (Follower){unit,  algebra, params, contract->plan->slots.count,
                      slots, ALWAYS,  {0},    follow_subject};
}

static void follow_contract(Assumptions *assumptions, Unit *unit, const Contract *contract,
                            int64_t numbers, int64_t tensors)
{
    *assumptions = (Assumptions){
        .follower = follower_of(unit, contract),
        .unit = unit,
        .algebra = &analysis_of(unit)->algebra,
        .contract = contract,
        .subjects = NEW_ARRAY(unit->arena, AssumedSubject, subject_count(contract) + 1),
        .dims.most = INT64_MAX,
        .numbers = numbers,
        .tensors = tensors};
    for (size_t i = 0; i < subject_count(contract); i++)
        assumptions->subjects[i].profile = profile_of(unit, contract, subject_at(contract, i));
    follow_clauses(assumptions, &contract->plan->checks, true);
    assumptions->is_too_large = assumptions->algebra->budget < 0;
}

Assumptions *assumptions_of(Unit *unit, const Contract *contract)
{
    Assumptions *assumptions =
        MAP_SLOT(unit->arena, &analysis_of(unit)->assumptions, contract, Assumptions);
    if (!assumptions->unit)
        follow_contract(assumptions, unit, contract, FIRST_NUMBERS, FIRST_TENSORS);
    return assumptions;
}

Assumptions *full_assumptions_of(Unit *unit, const Contract *contract)
{
    Assumptions *assumptions = NEW(unit->arena, Assumptions);
    analysis_of(unit)->algebra.budget = FUNCTION_BUDGET;
    follow_contract(assumptions, unit, contract, DISTINCT_ELEMENTS, MOST_TENSORS);
    for (size_t i = 0; i < subject_count(contract); i++) {
        const Symbolic *size = assumptions->subjects[i].list.size;
        if (size && holds_tensors(subject_at(contract, i)))
            assume(&assumptions->follower,
                   compared_with(assumptions->algebra, size, OPERATOR_LESS_EQUAL,
                                 tensors_followed(assumptions, size)));
    }
    return assumptions;
}

Conditions assumed_of_element(const Assumptions *assumptions, size_t subject, const Symbolic *index)
{
    Assumptions again = *assumptions;
    again.follower = forked(&assumptions->follower);
    again.element = index;
    follow_clauses(&again, &assumptions->subjects[subject].of_elements, true);
    return again.follower.conditions;
}
