#include "analysis/calls/verdict.h"

#include "cop_internal.h"

enum { MOST_ELEMENTS = 1 << 16 };

static SlotValue *first_values(Arena *scratch, const Plan *plan)
{
    SlotValue *values = NEW_ARRAY(scratch, SlotValue, plan->slots.count + 1);
    cop_list_ *no_run = NEW(scratch, cop_list_);
    no_run->size = -1;
    EACH (slot, plan->slots)
        values[(*slot)->index] =
            (SlotValue){(*slot)->kind == SLOT_SYMBOL ? integer_value(-1) : UNKNOWN_VALUE,
                        (*slot)->kind == SLOT_RUN ? no_run : NULL};
    return values;
}

/* As the runtime takes it: after the letter for its role. */
static const char *name_with_role(Arena *arena, const Contract *contract, size_t index)
{
    if (index == NO_SUBJECT)
        return "";
    const char *name = subject_name(contract, index);
    char role = kind_role(subject_at(contract, index)->kind);
    return *name ? format_string(arena, "%c%s", role, name)
                 : format_string(arena, "%c#%zu", role, index + 1);
}

Verdict judge_call(Unit *unit, const Contract *contract, const Value *arguments, Limits limits)
{
    Arena scratch = {0};
    Evaluation evaluation = {.unit = unit,
                             .scratch = &scratch,
                             .contract = contract,
                             .arguments = arguments,
                             .lengths = NEW_ARRAY(unit->arena, int64_t, contract->params.count),
                             .limits = limits,
                             .slots = first_values(&scratch, contract->plan),
                             .budget = MOST_ELEMENTS,
                             .element = -1};
    int stop = evaluate_checks(&evaluation, &contract->plan->checks);
    arena_free(&scratch);
    if (stop != REFUSED)
        return (Verdict){.lengths = evaluation.lengths};
    if (evaluation.element >= 0)
        cop_blame_((ptrdiff_t)evaluation.element);
    cop_record_(evaluation.fault, contract->op->name,
                name_with_role(unit->arena, contract, evaluation.subject));
    return (Verdict){copy_string(unit->arena, cop_last_error()->message), evaluation.subject,
                     evaluation.clause, evaluation.lengths};
}
