#include "analysis/faults/sole_dtype.h"

#include "analysis/contracts/dtypes.h"
#include "analysis/faults/suspicion.h"
#include "analysis/remedies/amended.h"
#include "analysis/symbolic/condition.h"

static bool has_counter(const Symbolic *value)
{
    return value && value->latest > 0 &&
           (value->kind == SYMBOLIC_COUNTER || has_counter(value->left) ||
            has_counter(value->right));
}

static bool is_test_of_loop(const Symbolic *atom, const void *data)
{
    (void)data;
    return has_counter(atom);
}

/* COP_DTYPE_ABSENT if the data has no use, or several. */
static cop_dtype sole_use(Assumptions *assumptions, const Summary *summary, size_t subject,
                          const Condition **when)
{
    Algebra *algebra = assumptions->algebra;
    cop_dtype sole = COP_DTYPE_ABSENT;
    *when = NEVER;
    EACH (event, summary->events) {
        Suspicion suspicion;
        if (!suspect(assumptions, FAULT_DTYPE, *event, &suspicion) ||
            suspicion.fault.topic.subject != subject)
            continue;
        cop_dtype usual = dtype_use((*event)->type).usual;
        if (sole != COP_DTYPE_ABSENT && usual != sole)
            return COP_DTYPE_ABSENT;
        sole = usual;
        *when = bdd_or(algebra, *when,
                       without_atoms(algebra, (*event)->when, false, is_test_of_loop, NULL));
    }
    return sole;
}

Remedy sole_dtype_remedy(Assumptions *assumptions, size_t subject)
{
    Unit *unit = assumptions->unit;
    Algebra *algebra = assumptions->algebra;
    const Summary *summary = summary_of(unit, assumptions->contract->op->definition);
    const ParamContract *tensor = subject_at(assumptions->contract, subject);
    Remedy remedy = {0};
    if (tensor->kind->presence == PRESENCE_DYNAMIC || clause_of(tensor, KEY_DTYPE))
        return remedy;
    algebra->budget = FUNCTION_BUDGET;
    const Condition *is_used = NEVER, *works = summary->succeeds;
    for (size_t i = 0; i < subject_count(assumptions->contract); i++) {
        const Symbolic *each = assumptions->subjects[i].value;
        if (each && each->type.category == TYPE_POINTER &&
            (i == subject || !may_be_absent(subject_at(assumptions->contract, i))))
            works = bdd_and(algebra, works, symbolic_truth(algebra, each));
    }
    cop_dtype dtype = sole_use(assumptions, summary, subject, &is_used);
    if (dtype == COP_DTYPE_ABSENT || works == NEVER || !bdd_implies(algebra, works, is_used) ||
        algebra->budget < 0)
        return remedy;
    PUSH(unit->arena, remedy.amendments,
         (Amendment){subject, NULL, KEYS[KEY_DTYPE].name,
                     dtypes_text(unit->arena, with_halves(COP_BIT(dtype)))});
    return amended_contract(unit, assumptions->contract, &remedy.amendments) ? remedy : (Remedy){0};
}
