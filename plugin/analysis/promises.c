#include "analysis/promises.h"

#include "analysis/condition.h"
#include "analysis/constant.h"
#include "analysis/summary.h"
#include "contract/clauses.h"
#include "contract/keyed_values.h"
#include "contract/profiles.h"
#include "contract/sorts.h"

/* Starts a clause, which says nothing while `subject` is absent. That may be NULL. */
static void begin(Promises *promises, const ParamContract *subject, const Symbolic *value)
{
    bool may_be_absent =
        subject && (subject->kind->presence == PRESENCE_OPTION || subject->is_nullable) &&
        subject->type->category == TYPE_POINTER && subject->kind->family != FAMILY_UNCHECKED;
    promises->reached = ALWAYS;
    promises->fails = NEVER;
    promises->skipped = may_be_absent
                            ? compared(promises, value, OPERATOR_EQUAL, clause_number(promises, 0))
                            : NEVER;
}

static void promise(Promises *promises, const Condition *holds)
{
    Algebra *algebra = promises->algebra;
    holds = either(algebra, promises->skipped, choose(algebra, promises->fails, NEVER, holds));
    if (holds != ALWAYS)
        split_condition(algebra, holds, &promises->conditions);
    promises->conditions.count -= holds != ALWAYS && LAST(promises->conditions) == ALWAYS;
}

static void promise_same_lists(Promises *promises, const List *one, const List *other)
{
    promise(promises, compared(promises, one->size, OPERATOR_EQUAL, other->size));
    for (int64_t i = 0; i < HIGHEST_RANK; i++) {
        const Symbolic *index = clause_number(promises, i);
        const Condition *is_same = compared(promises, list_item(promises, one, index),
                                            OPERATOR_EQUAL, list_item(promises, other, index));
        promise(promises,
                choose(promises->algebra, compared(promises, index, OPERATOR_LESS, one->size),
                       is_same, ALWAYS));
    }
}

/* With `binds`, gives symbols their values; else promises the rank and the dims. */
static void match_pattern(Promises *promises, const Expr *pattern, const List *shape, bool binds)
{
    Algebra *algebra = promises->algebra;
    const Expr *run = run_of(pattern);
    int64_t count = (int64_t)pattern->items.count;
    if (!binds)
        promise(promises,
                compared(promises, shape->size, run ? OPERATOR_GREATER_EQUAL : OPERATOR_EQUAL,
                         clause_number(promises, count - (run != NULL))));
    bool is_after_run = false;
    for (int64_t i = 0; i < count; i++) {
        const Expr *item = pattern->items.items[i],
                   *named = run && item == run ? run->operand : item;
        const Symbolic *axis =
            is_after_run ? symbolic_operation(algebra, shape->size, OPERATOR_SUBTRACT,
                                              clause_number(promises, count - i), SCALAR_INT64)
                         : clause_number(promises, i);
        List dims = *shape;
        dims.offset = axis;
        dims.size = symbolic_operation(algebra, shape->size, OPERATOR_SUBTRACT,
                                       clause_number(promises, count - 1), SCALAR_INT64);
        is_after_run = is_after_run || item == run;
        if (!named || named->kind == EXPR_ANY_DIM || (binds && named->kind != EXPR_SYMBOL))
            continue;
        if (binds && item == run && !MAP_GET(&promises->runs, named->symbol)) {
            *MAP_SLOT(algebra->arena, &promises->runs, named->symbol, List) = dims;
        } else if (binds && item != run && !MAP_GET(&promises->dims, named->symbol)) {
            *MAP_SLOT(algebra->arena, &promises->dims, named->symbol, const Symbolic *) =
                list_item(promises, shape, axis);
        } else if (!binds && item == run) {
            List wanted = clause_list(promises, named);
            promise_same_lists(promises, &dims, &wanted);
        } else if (!binds) {
            promise(promises, compared(promises, list_item(promises, shape, axis), OPERATOR_EQUAL,
                                       clause_value(promises, named)));
        }
    }
}

static void promise_comparison(Promises *promises, const Clause *clause, const Symbolic *found)
{
    static const Operator OPERATORS[] = {[COP_LESS_] = OPERATOR_LESS,
                                         [COP_EQUAL_] = OPERATOR_EQUAL,
                                         [COP_AT_MOST_] = OPERATOR_LESS_EQUAL,
                                         [COP_GREATER_] = OPERATOR_GREATER,
                                         [COP_AT_LEAST_] = OPERATOR_GREATER_EQUAL};
    Exprs options = options_of(promises->unit->arena, clause->value);
    const Condition *holds = NEVER;
    EACH (option, options)
        holds = either(promises->algebra,
                       compared(promises, found, OPERATORS[KEYS[clause->argument->key].relation],
                                clause_value(promises, *option)),
                       holds);
    promise(promises, holds);
}

const Type *tensor_type_of(const Promises *promises, size_t index)
{
    const ParamContract *subject = subject_at(promises->contract, index);
    return subject->fit.type_class == CLASS_TENSOR_LIST
               ? field_named(promises->unit, subject->fit.element, "data")->type->target
               : subject->fit.element;
}

static void promise_profile(Promises *promises, const ParamContract *subject, const List *shape)
{
    const cop_profile *profile = &promises->profile;
    if (subject->unset.fields & COP_FIELD_SHAPE || !shape->shape->rank)
        return;
    promise(promises, compared(promises, shape->size, OPERATOR_GREATER_EQUAL,
                               clause_number(promises, profile->min_rank)));
    promise(promises,
            compared(promises, shape->size, OPERATOR_LESS_EQUAL,
                     clause_number(promises, profile->max_rank < HIGHEST_RANK ? profile->max_rank
                                                                              : HIGHEST_RANK)));
    sources_add(&promises->nonnegative, &shape->unknown);
}

void promise_tensor(Promises *promises, size_t index, const Symbolic *tensor)
{
    const ParamContract *subject = subject_at(promises->contract, index);
    const Type *type = tensor_type_of(promises, index);
    List shape = shape_of(promises, type, tensor);
    begin(promises, subject, tensor);
    promise_profile(promises, subject, &shape);
    EACH (clause, subject->clauses) {
        KeyId key = clause->argument->key;
        begin(promises, subject, tensor);
        if (clause->binds) {
            match_pattern(promises, clause->value, &shape, false);
        } else if (key == KEY_SHAPE) {
            List wanted = clause_list(promises, clause->value);
            promise_same_lists(promises, &shape, &wanted);
        } else if (key < KEY_SHAPE) {
            promise_comparison(promises, clause,
                               member_of(promises, type, tensor,
                                         key == KEY_DTYPE  ? MEMBER_DTYPE
                                         : key == KEY_RANK ? MEMBER_RANK
                                                           : MEMBER_FORMAT));
        }
    }
}

void promise_number(Promises *promises, size_t index, const Symbolic *value)
{
    const ParamContract *subject = subject_at(promises->contract, index);
    EACH (clause, subject->clauses) {
        begin(promises, subject, promises->subjects[index]);
        if (clause->argument->key >= KEY_VALUE && clause->argument->key <= KEY_BELOW)
            promise_comparison(promises, clause, value);
    }
}

static void promise_list(Promises *promises, size_t index, const List *list)
{
    const ParamContract *subject = subject_at(promises->contract, index);
    const Clause *length = clause_of(subject, KEY_LENGTH);
    bool needs_one =
        subject->kind->presence == PRESENCE_DYNAMIC && !promises->profile.allow_empty_dynamic_list;
    promise(promises, compared(promises, list->size, OPERATOR_GREATER_EQUAL,
                               clause_number(promises, needs_one)));
    if (length)
        promise_comparison(promises, length, list->size);
    for (int64_t i = 0; subject->kind->family == FAMILY_LIST_INT && subject->clauses.count > 0 &&
                        i < HIGHEST_RANK / 2;
         i++)
        promise_number(promises, index, list_item(promises, list, clause_number(promises, i)));
}

static void promise_subject(Promises *promises, size_t index)
{
    const ParamContract *subject = subject_at(promises->contract, index);
    const Symbolic *value = promises->subjects[index];
    bool is_pointer = subject->type->category == TYPE_POINTER;
    begin(promises, subject, value);
    List list = list_of_subject(promises, index);
    if (is_pointer && subject->kind->presence == PRESENCE_REQUIRED && !subject->fit.is_counted)
        promise(promises, symbolic_truth(promises->algebra, value));
    if (list.size)
        promise_list(promises, index, &list);
    else if (kind_is_tensor(subject->kind))
        promise_tensor(promises, index, value);
    else if (subject->kind->family == FAMILY_INT)
        promise_number(
            promises, index,
            is_pointer ? symbolic_load(promises->algebra, value, scalar_of(subject->type->target))
                       : value);
    EACH (clause, subject->clauses) {
        begin(promises, subject, value);
        if (clause->argument->key == KEY_WHERE)
            promise(promises,
                    symbolic_truth(promises->algebra, clause_value(promises, clause->value)));
    }
}

/* A profile of the user's counts if this unit shows its value. */
static cop_profile profile_of(Unit *unit, const Contract *contract)
{
    const cop_profile *built_in = profile_named(unit->profile ? unit->profile : "");
    if (built_in)
        return *built_in;
    cop_profile profile = cop_profile_generic;
    Overloads found = find_global(unit, contract->op->definition, unit->profile, false);
    Value own = found.count > 0 && LAST(found)->node ? value_of(unit, LAST(found)->node)
                                                     : (Value){.kind = VALUE_UNKNOWN};
    if (own.kind == VALUE_STRUCT) {
        profile.min_rank = (uint32_t)value_field(unit, own, "min_rank").integer;
        profile.max_rank = (uint32_t)value_field(unit, own, "max_rank").integer;
        profile.min_dim = (int64_t)value_field(unit, own, "min_dim").integer;
        profile.dtypes = value_field(unit, own, "dtypes").integer;
        profile.allow_empty_dynamic_list =
            value_field(unit, own, "allow_empty_dynamic_list").integer != 0;
    }
    return profile;
}

Promises *promises_of(Unit *unit, const Contract *contract)
{
    BodyAnalysis *analysis = analysis_of(unit);
    Promises *promises = MAP_SLOT(unit->arena, &analysis->promises, contract, Promises);
    size_t count = subject_count(contract);
    if (promises->unit)
        return promises;
    *promises =
        (Promises){.unit = unit,
                   .algebra = &analysis->algebra,
                   .contract = contract,
                   .context = {.unit = unit, .contract = contract->op->resolution->contract},
                   .profile = profile_of(unit, contract),
                   .subjects = NEW_ARRAY(unit->arena, const Symbolic *, count)};
    for (size_t i = 0; i < count; i++) {
        const ParamContract *subject = subject_at(contract, i);
        begin(promises, NULL, NULL);
        promises->subjects[i] =
            subject->at ? clause_value(promises, subject->at)
                        : symbolic_param(promises->algebra, i,
                                         scalar_of_param(contract->defined->params.items[i].type));
        promise(promises, ALWAYS);
        const Clause *shape = clause_of(subject, KEY_SHAPE);
        if (shape && shape->binds && subject->kind->presence == PRESENCE_REQUIRED) {
            List dims = shape_of(promises, tensor_type_of(promises, i), promises->subjects[i]);
            match_pattern(promises, shape->value, &dims, true);
        }
    }
    for (size_t i = 0; i < count; i++)
        promise_subject(promises, i);
    EACH (clause, contract->wheres) {
        begin(promises, NULL, NULL);
        promise(promises, symbolic_truth(promises->algebra, clause_value(promises, clause->value)));
    }
    return promises;
}
