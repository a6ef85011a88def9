/* Follows checks on all their paths at once. What would refuse the call is assumed not to happen.
 */
#include <string.h>

#include "analysis/contracts/formulas.h"
#include "analysis/symbolic/condition.h"

void assume(Follower *follower, const Condition *holds)
{
    holds = bdd_choose(follower->algebra, follower->reached, holds, ALWAYS);
    if (holds == ALWAYS)
        return;
    split_condition(follower->algebra, holds, &follower->conditions);
    follower->conditions.count -= LAST(follower->conditions) == ALWAYS;
}

Follower forked(const Follower *follower)
{
    Follower fork = *follower;
    fork.slots = NEW_ARRAY(follower->unit->arena, SlotFormula, follower->slot_count + 1);
    memcpy(fork.slots, follower->slots, follower->slot_count * sizeof *fork.slots);
    fork.conditions = (Conditions){0};
    return fork;
}

void set_value(Follower *follower, const Slot *slot, const Symbolic *value)
{
    const Symbolic **old = &follower->slots[slot->index].value;
    *old = *old ? symbolic_choice(follower->algebra, follower->reached, value, *old) : value;
}

void set_list(Follower *follower, const Slot *slot, ListFormula list)
{
    const ListFormula *old = follower->slots[slot->index].list;
    ListFormula *made = NEW_ARRAY(follower->unit->arena, ListFormula, 2);
    made[0] = made[1] = list;
    if (old && follower->reached != ALWAYS) {
        made[0] = (ListFormula){
            .kind = LIST_CHOSEN,
            .size = symbolic_choice(follower->algebra, follower->reached, list.size, old->size),
            .test = follower->reached,
            .first = &made[1],
            .second = old,
            .dependencies = list.dependencies};
        dependencies_add(&made->dependencies, &old->dependencies);
    }
    follower->slots[slot->index].list = made;
}

/* The axes are set in order, from the first. */
static void follow_set(Follower *follower, const Term *target, const Symbolic *value)
{
    if (target->kind == TERM_SLOT) {
        set_value(follower, target->slot, value);
        return;
    }
    const ListFormula **slot = &follower->slots[target->operands.items[0]->slot->index].list;
    ListFormula *axes = NEW(follower->unit->arena, ListFormula);
    *axes = target->operands.items[1]->integer > 0 ? **slot : (ListFormula){.kind = LIST_OF_ITEMS};
    PUSH(follower->unit->arena, axes->items, value);
    axes->size = symbolic_constant(follower->algebra, (int64_t)axes->items.count);
    dependencies_add(&axes->dependencies, &value->dependencies);
    *slot = axes;
}

static void follow_if(Follower *follower, const GuardCheck *check)
{
    Algebra *algebra = follower->algebra;
    const Condition *outer = follower->reached, *test = condition_of(follower, check->term);
    follower->reached = bdd_and(algebra, test, outer);
    follow_checks(follower, &check->body);
    const Condition *after_body = follower->reached;
    follower->reached = bdd_choose(algebra, test, NEVER, outer);
    follow_checks(follower, &check->otherwise);
    follower->reached = bdd_or(algebra, after_body, follower->reached);
}

/* Its first round stands for all. */
static void follow_for(Follower *follower, const GuardCheck *loop)
{
    set_value(follower, loop->slot, symbolic_constant(follower->algebra, 0));
    follow_checks(follower, &loop->body);
}

static void follow_check(Follower *follower, const GuardCheck *check)
{
    const Condition *outer = follower->reached;
    switch (check->kind) {
    case CHECK_SCOPE:
        follow_checks(follower, &check->body);
        follower->reached = outer;
        break;
    case CHECK_IF: follow_if(follower, check); return;
    case CHECK_FOR: follow_for(follower, check); return;
    case CHECK_NEED:
    case CHECK_REQUIRE:
        if (check->stop == COP_SKIPS_)
            follower->reached =
                bdd_and(follower->algebra, condition_of(follower, check->term), outer);
        else
            assume(follower, condition_of(follower, check->term));
        return;
    case CHECK_COMPUTE: follow_operation(follower, check); return;
    case CHECK_SET:
        follow_set(follower, check->operands.items[0],
                   formula_of(follower, check->operands.items[1]));
        return;
    default: break;
    }
    if (follower->follow_subject && (check->kind != CHECK_SCOPE || check->term))
        follower->follow_subject(follower, check);
}

void follow_checks(Follower *follower, const Checks *checks)
{
    for (size_t i = 0;
         i < checks->count && follower->reached != NEVER && follower->algebra->budget >= 0; i++)
        follow_check(follower, checks->items[i]);
}
