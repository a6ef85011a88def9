#include "analysis/verdict.h"

#include "analysis/evaluation.h"
#include "analysis/kind_checks.h"
#include "analysis/length_value.h"
#include "cop_internal.h"

static bool kind_refuses(Evaluation *evaluation, const cop_profile *profile, const Action *action)
{
    const ParamContract *subject = subject_at(evaluation->context.contract, action->subject);
    Unit *unit = evaluation->context.unit;
    if (action->kind == ACTION_PARTLY) {
        Value tensor = evaluate_c(evaluation, action->term->expr);
        Value pointer = action->term->expr->type->category == TYPE_POINTER
                            ? tensor
                            : (Value){.kind = VALUE_ARRAY,
                                      .type = action->term->expr->type,
                                      .items = &tensor,
                                      .count = 1};
        return judge_partly(unit, evaluation->scratch, profile, subject, pointer,
                            evaluation->positions[0]) != 0;
    }
    Value length = {.kind = VALUE_UNKNOWN};
    if (subject->computed_length)
        length = value_from(evaluation->locals[subject->size->index]);
    else if (subject->length)
        length = length_value(unit, subject->length->value, evaluation->arguments);
    return judge_kind(unit, evaluation->scratch, profile, subject,
                      evaluate_c(evaluation, action->expr), length) != 0;
}

static bool clause_refuses(Evaluation *evaluation, const Action *action)
{
    cop_value_ verdict = evaluate_term(evaluation, action->term), shown[COP_MOST_SHOWN] = {{0}};
    if (!cop_fails_(verdict))
        return false;
    for (size_t i = 0; i < action->shown.count; i++)
        shown[i] = evaluate_term(evaluation, action->shown.items[i]);
    cop_kind_ kind = action->subject == NO_SUBJECT
                         ? COP_NO_KIND_
                         : subject_at(evaluation->context.contract, action->subject)->kind->value;
    cop_unmet_(kind, action->code, evaluation->positions[0], &verdict, action->message, shown);
    return true;
}

/* `depth` of the action's loops have been entered. */
static bool refuses(Evaluation *evaluation, const cop_profile *profile, const Action *action,
                    size_t depth)
{
    if (depth < action->loops.count && depth < COUNT(evaluation->positions)) {
        cop_value_ list = evaluate_term(evaluation, action->loops.items[depth]);
        for (int64_t i = 0; !list.state && i < list.integer && evaluation->budget > 0; i++) {
            evaluation->positions[depth] = i;
            evaluation->budget--;
            if (refuses(evaluation, profile, action, depth + 1))
                return true;
        }
        evaluation->positions[depth] = -1;
        return false;
    }
    if (!action->local)
        return action->kind == ACTION_REQUIRE ? clause_refuses(evaluation, action)
                                              : kind_refuses(evaluation, profile, action);
    cop_value_ *local = &evaluation->locals[action->local->index],
               value = evaluate_term(evaluation, action->term);
    *local =
        action->kind == ACTION_BIND
            ? cop_bind_(*local, value, subject_name(evaluation->context.contract, action->subject))
            : value;
    return false;
}

Verdict judge_call(Unit *unit, Contract *contract, const Value *arguments,
                   const cop_profile *profile)
{
    Arena scratch = {0};
    Evaluation evaluation = evaluation_of(unit, &scratch, contract, arguments);
    Verdict verdict = {0};
    for (size_t i = 0; !verdict.action && i < contract->actions.count; i++)
        verdict.action = refuses(&evaluation, profile, contract->actions.items[i], 0)
                             ? contract->actions.items[i]
                             : NULL;
    arena_free(&scratch);
    if (!verdict.action)
        return verdict;
    size_t index = verdict.action->subject;
    const char *name = index == NO_SUBJECT ? "" : subject_name(contract, index);
    cop_refuse_(contract->op->name, *name || index == NO_SUBJECT
                                        ? name
                                        : format_string(unit->arena, "#%zu", index + 1));
    verdict.message = copy_string(unit->arena, cop_last_error()->message);
    return verdict;
}
