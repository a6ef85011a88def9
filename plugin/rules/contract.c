/* op-params-contract: clauses and layouts that are wrong. */
#include "analysis/contracts/limits.h"
#include "contract/meaning/layouts.h"
#include "rules/check.h"

static void report_problem(Check *check, const Problem *problem)
{
    report(check, problem->span, "'%s' has %s", check->op->name, problem->detail);
}

/* An op that the layout's problem leaves without a contract, at best one that is defined here. */
static const Op *op_needing(Unit *unit, const TensorLayout *layout)
{
    const Op *found = NULL;
    EACH (op, unit->ops) {
        EACH (problem, resolution_of(unit, *op)->problems)
            found = problem->layout == layout && !(found && found->definition) ? *op : found;
    }
    return found;
}

/* What a layout lacks under a profile of the user's. That of a built-in one is its problem. */
static const char *lack_of(Unit *unit, const TensorLayout *layout, const Op **needing)
{
    EACH (op, unit->ops) {
        const Contract *contract = (*op)->definition ? resolution_of(unit, *op)->contract : NULL;
        for (size_t i = 0; contract && i < subject_count(contract); i++) {
            const ParamContract *subject = subject_at(contract, i);
            if (!holds_tensors(subject) || layout_of(unit, subject->fit.element) != layout)
                continue;
            cop_profile profile = profile_of(unit, contract, subject);
            *needing = *op;
            return lack_under(unit->arena, layout, &profile, unit->profile);
        }
    }
    return NULL;
}

/* One that stands where nothing is reported is reported at an op. */
static void check_layouts(Check *check)
{
    Unit *unit = check->unit;
    EACH (own, unit->tensor_types) {
        const TensorLayout *layout = layout_declared(unit, own);
        if (!layout)
            continue;
        const Op *op = layout->problem ? op_needing(unit, layout) : NULL;
        const char *problem = layout->problem ? layout->problem : lack_of(unit, layout, &op);
        if (!problem)
            continue;
        Span span = layout->problem ? layout->span : own->span;
        bool is_at_op = op && is_foreign(unit, check->settings, span.source);
        Diagnostic *diagnostic =
            report_unguarded(check, op ? op->definition : NULL,
                             is_at_op ? op->annotation->span : span, "the layout of '%s' has %s",
                             type_plain_name(check->arena, own->type->spelling), problem);
        if (is_at_op)
            add_note(check, diagnostic, span, "the layout is here");
    }
}

const Rule rule_contract = {
    .id = RULE_PREFIX "contract",
    .level = LEVEL_ERROR,
    .summary = "A clause or a layout is wrong, or a clause can never hold.",
    .explanation =
        "A clause must parse, have the type that its key wants, suit its kind, name only what\n"
        "exists, read nothing that is unset, and be able to hold. An op with a wrong clause\n"
        "gets no guard. 'check-op-params explain KEY' says what a key or a function means.\n"
        "So it is with a COP_TENSOR_LAYOUT, and with every op that has a tensor of its type.",
    .first_problem = PROBLEM_BAD_CLAUSE,
    .last_problem = PROBLEM_BAD_CLAUSE,
    .report_problem = report_problem,
    .check_unit = check_layouts,
};
