/* Holds a draft to the checker and to the body's summary, clause by clause. */
#include <string.h>

#include "analysis/contracts/assumptions.h"
#include "analysis/infer/draft.h"
#include "analysis/symbolic/condition.h"

bool may_accept(const Draft *draft, const Contract *contract, const Condition *path,
                const Condition *wanted)
{
    Algebra *algebra = draft->evidence.algebra;
    const Assumptions *given = assumptions_of(draft->unit, contract);
    Question question = {.fault = bdd_not(algebra, wanted),
                         .path = path,
                         .assumptions = given->follower.conditions,
                         .focus = all_dependencies(),
                         .dims = given->dims};
    return given->is_too_large || find_witness(algebra, &question).verdict != SOLVER_NO;
}

/* Whether there may be a call that works, and that `lax` lets through but the contract refuses. */
static bool refuses_working_call(Draft *draft, const Contract *lax, const Contract *contract)
{
    Algebra *algebra = draft->evidence.algebra;
    if (!draft->works || !lax)
        return false;
    algebra->budget = FUNCTION_BUDGET;
    const Assumptions *asked = assumptions_of(draft->unit, contract);
    const Condition *passes = ALWAYS;
    EACH (condition, asked->follower.conditions)
        passes = bdd_and(algebra, passes, *condition);
    return asked->is_too_large || may_accept(draft, lax, draft->works, passes);
}

static bool is_sound(Draft *draft, const Contract *lax, Inference inference)
{
    const Contract *contract = inference.op->resolution->contract;
    return contract && !refuses_working_call(draft, lax, contract);
}

/* Puts back, one by one, those of the texts beyond `list->count` that are sound. */
static void keep_sound(Draft *draft, const Contract *lax, Strings *list, size_t count)
{
    for (size_t i = list->count; i < count; i++) {
        list->items[list->count++] = list->items[i];
        list->count -= !is_sound(draft, lax, try_draft(draft));
    }
}

/* What says where a value is, or loosens a check, is never left out. */
static size_t move_essentials_first(Strings *arguments)
{
    size_t essential = 0;
    EACH (argument, *arguments) {
        const char *text = *argument;
        if (!starts_with(text, "at ") && !starts_with(text, "length ") &&
            !starts_with(text, "nullable ") && !strstr(text, "unset"))
            continue;
        *argument = arguments->items[essential];
        arguments->items[essential++] = text;
    }
    return essential;
}

void prune_draft(Draft *draft)
{
    Inference whole = try_draft(draft);
    Draft intact = copy_of_draft(draft);
    size_t wheres = draft->wheres.count, limits = draft->limits.count,
           *counts = NEW_ARRAY(draft->arena, size_t, draft->entries.count);
    draft->wheres.count = 0;
    for (size_t i = 0; i < draft->entries.count; i++) {
        Strings *arguments = &draft->entries.items[i].arguments;
        counts[i] = arguments->count;
        arguments->count = move_essentials_first(arguments);
    }
    draft->limits.count = 0;
    keep_sound(draft, NULL, &draft->limits, limits);
    const Contract *lax = try_draft(draft).op->resolution->contract;
    if (is_sound(draft, lax, whole)) {
        *draft = intact;
        return;
    }
    for (size_t i = 0; i < draft->entries.count; i++)
        keep_sound(draft, lax, &draft->entries.items[i].arguments, counts[i]);
    keep_sound(draft, lax, &draft->wheres, wheres);
}
