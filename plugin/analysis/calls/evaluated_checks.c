/* Runs checks in the order of the stub, and words a refusal as the runtime would. */
#include <string.h>

#include "analysis/calls/kind_checks.h"
#include "cop_internal.h"

static Truth truth_of(Evaluation *evaluation, const Term *term)
{
    return term ? value_truth(evaluate(evaluation, term)) : TRUTH_TRUE;
}

/* Each is a clause by itself, which only a refusal gets out of. */
static int evaluate_clauses(Evaluation *evaluation, const Checks *scopes)
{
    EACH (scope, *scopes) {
        if (evaluate_checks(evaluation, &(Checks){scope, 1, 1}) == REFUSED)
            return REFUSED;
    }
    return 0;
}

/* ---- Messages ------------------------------------------------------------------------------- */

static void write_shown(Evaluation *evaluation, const Shown *shown)
{
    const char directive[] = {'%', shown->directive, '\0'};
    Value value = truth_of(evaluation, shown->is_known) == TRUTH_TRUE
                      ? evaluate(evaluation, shown->value)
                      : UNKNOWN_VALUE;
    const char *text = value_string(evaluation->scratch, value);
    const cop_list_ *list =
        shown->directive == 'L' && truth_of(evaluation, shown->is_known) == TRUTH_TRUE
            ? evaluation->slots[shown->value->slot->index].list
            : NULL;
    bool is_huge = shown->is_huge && truth_of(evaluation, shown->is_huge) == TRUTH_TRUE;
    cop_write_from_(0, COP_DETAILS);
    if (list)
        cop_say_list_(list);
    else if (shown->directive == 'T' && text)
        cop_say_text_(text);
    else if (!value_is_number(value) || strchr("TL", shown->directive))
        cop_put_('?');
    else if (shown->directive == 'r')
        cop_say_real_(value.real);
    else if (strchr("dw", shown->directive))
        cop_write_("%w", (int64_t)value.integer, (int)is_huge);
    else
        cop_write_(directive, (int32_t)value.integer);
}

/* The words with their values written in, and so with no directive but %%. */
static const char *filled_words(Evaluation *evaluation, const Refusal *refusal)
{
    bool has_origin = refusal->origin && truth_of(evaluation, refusal->has_origin) == TRUTH_TRUE;
    const Shown *shown = refusal->shown.items;
    Text filled = {.arena = evaluation->scratch};
    for (const char *words =
             format_string(filled.arena, "%s%s", refusal->words, has_origin ? refusal->origin : "");
         *words; words++) {
        const bool is_plain = *words != '%' || words[1] == '%';
        words += *words == '%';
        if (is_plain) {
            text_format(&filled, *words == '%' ? "%%%c" : "%c", *words);
        } else if (*words != '?') {
            write_shown(evaluation, shown++);
            for (const char *c = cop_state_()->error.message; *c; c++)
                text_format(&filled, *c == '%' ? "%%%c" : "%c", *c);
        }
    }
    return text_string(&filled);
}

static int refuse(Evaluation *evaluation, const Refusal *refusal, int stop)
{
    evaluation->fault = cop_check_stop_(stop, COP_FAULT_OF_(refusal->code));
    evaluation->subject = refusal->subject;
    evaluation->clause = refusal->clause;
    evaluate_clauses(evaluation, &refusal->showing);
    cop_unmet_(filled_words(evaluation, refusal));
    return REFUSED;
}

/* ---- Order ---------------------------------------------------------------------------------- */

/* For checks that may or may not have run. */
static int forget(Evaluation *evaluation, const Checks *checks)
{
    EACH (each, *checks) {
        const GuardCheck *check = *each;
        bool sets = check->kind == CHECK_SET ||
                    (check->kind == CHECK_COMPUTE && has_result(check->operation));
        const Term *target = sets ? check->operands.items[0] : NULL;
        if (target && target->kind == TERM_SLOT)
            evaluation->slots[target->slot->index] = (SlotValue){UNKNOWN_VALUE, NULL};
        forget(evaluation, &check->body);
        forget(evaluation, &check->otherwise);
    }
    return may_skip(checks) ? COP_SKIPS_ : 0;
}

static int evaluate_if(Evaluation *evaluation, const GuardCheck *check)
{
    Truth truth = truth_of(evaluation, check->term);
    if (truth == TRUTH_UNKNOWN)
        return forget(evaluation, &check->body) | forget(evaluation, &check->otherwise);
    return evaluate_checks(evaluation, truth == TRUTH_TRUE ? &check->body : &check->otherwise);
}

static int evaluate_loop(Evaluation *evaluation, const GuardCheck *loop)
{
    Value size = evaluate(evaluation, loop->term);
    bool is_each = loop->kind == CHECK_EACH, is_outer = is_each && evaluation->element < 0;
    int64_t position = 0;
    for (; value_is_number(size) && position < (int64_t)size.integer && evaluation->budget > 0;
         position++) {
        evaluation->budget--;
        evaluation->slots[loop->slot->index].value = integer_value(position);
        evaluation->element = is_outer ? position : evaluation->element;
        int stop = (is_each ? evaluate_clauses : evaluate_checks)(evaluation, &loop->body);
        if (stop)
            return stop;
    }
    evaluation->element = is_outer ? -1 : evaluation->element;
    return is_each || (value_is_number(size) && position >= (int64_t)size.integer) ? 0 : COP_SKIPS_;
}

/* A symbol whose dim is not known has no value, so that a later pattern can give it one. */
static void evaluate_set(Evaluation *evaluation, const Term *target, Value value)
{
    if (target->kind == TERM_SLOT) {
        bool is_unbound = target->slot->kind == SLOT_SYMBOL && !value_is_number(value);
        evaluation->slots[target->slot->index].value = is_unbound ? integer_value(-1) : value;
        return;
    }
    const Slot *slot = target->operands.items[0]->slot;
    Value *axes = &evaluation->slots[slot->index].value;
    if (axes->kind != VALUE_ARRAY)
        *axes = (Value){.kind = VALUE_ARRAY,
                        .type = &INT_TYPE,
                        .items = NEW_ARRAY(evaluation->scratch, Value, slot->count),
                        .count = slot->count};
    axes->items[target->operands.items[1]->integer] = value_as(value, &INT_TYPE);
}

static int evaluate_check(Evaluation *evaluation, const GuardCheck *check)
{
    switch (check->kind) {
    case CHECK_SCOPE: {
        int stop = evaluate_checks(evaluation, &check->body);
        bool is_fault = stop > COP_SKIPS_ && stop != REFUSED;
        return is_fault && check->refusal ? refuse(evaluation, check->refusal, stop)
               : stop == COP_SKIPS_       ? 0
                                          : stop;
    }
    case CHECK_IF: return evaluate_if(evaluation, check);
    case CHECK_EACH:
    case CHECK_FOR: return evaluate_loop(evaluation, check);
    case CHECK_NEED: {
        Truth truth = truth_of(evaluation, check->term);
        bool stops = truth == TRUTH_FALSE || (truth == TRUTH_UNKNOWN && check->stop == COP_SKIPS_);
        return stops ? check->stop : 0;
    }
    case CHECK_COMPUTE: return evaluate_operation(evaluation, check);
    case CHECK_SET:
        evaluate_set(evaluation, check->operands.items[0],
                     evaluate(evaluation, check->operands.items[1]));
        return 0;
    case CHECK_REQUIRE:
        return truth_of(evaluation, check->term) == TRUTH_FALSE
                   ? refuse(evaluation, check->refusal, COP_UNMET_)
                   : 0;
    default:
        evaluation->fault = judge_own_check(evaluation, check);
        evaluation->subject = check->subject;
        return evaluation->fault ? REFUSED : 0;
    }
}

int evaluate_checks(Evaluation *evaluation, const Checks *checks)
{
    int stop = 0;
    for (size_t i = 0; !stop && i < checks->count; i++)
        stop = evaluate_check(evaluation, checks->items[i]);
    return stop;
}
