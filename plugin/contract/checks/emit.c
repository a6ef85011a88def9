/* Adds checks to the plan, and leaves out those that are known to pass. */
#include <string.h>

#include "contract/checks/lowering.h"

GuardCheck *emit(Lowering *lowering, GuardCheck check)
{
    GuardCheck *added = NEW(lowering->arena, GuardCheck);
    *added = check;
    added->subject = lowering->subject;
    PUSH(lowering->arena, *lowering->out, added);
    lowering->is_conditional |= may_skip(&(Checks){&added, 1, 1});
    return added;
}

Slot *new_slot(Lowering *lowering, SlotKind kind, const char *prefix, const char *label)
{
    Slot *slot = NEW(lowering->arena, Slot);
    *slot = (Slot){.kind = kind,
                   .name = format_string(lowering->arena, "cop_%s%s", prefix, label),
                   .label = label,
                   .index = lowering->plan->slots.count,
                   .is_declared = kind > SLOT_AXES && kind < SLOT_OF_TENSOR};
    PUSH(lowering->arena, lowering->plan->slots, slot);
    return slot;
}

Slot *new_temporary(Lowering *lowering, SlotKind kind)
{
    static const char *const PREFIXES[] = {"t", "list", "room", "axes"};
    Slots *slots = &lowering->temporaries[kind];
    size_t number = lowering->used[kind]++;
    if (number == slots->count) {
        Slot *slot = new_slot(lowering, kind, PREFIXES[kind],
                              format_string(lowering->arena, "%zu", number + 1));
        PUSH(lowering->arena, *slots, slot);
    }
    slots->items[number]->is_declared |= !lowering->is_hidden;
    return slots->items[number];
}

void establish(Lowering *lowering, const Term *condition)
{
    Arena *arena = lowering->arena;
    const Term *inner = condition->op == OPERATOR_NOT ? condition->operands.items[0] : NULL;
    if (condition->op == OPERATOR_AND) {
        EACH (operand, condition->operands)
            establish(lowering, *operand);
    } else if (inner && inner->op == OPERATOR_OR) {
        EACH (operand, inner->operands)
            establish(lowering, term_not(arena, *operand));
    } else {
        PUSH(arena, lowering->facts, condition_text(arena, condition, false));
        if (!lowering->is_conditional && !condition->has_temporary)
            PUSH(arena, lowering->pending, LAST(lowering->facts));
    }
}

bool is_established(Lowering *lowering, const Term *condition)
{
    if (!condition || (condition->kind == TERM_NUMBER && condition->integer))
        return true;
    if (condition->op == OPERATOR_AND)
        return is_established(lowering, condition->operands.items[0]) &&
               is_established(lowering, condition->operands.items[1]);
    const char *text = condition_text(lowering->arena, condition, false);
    return has_string(&lowering->facts, text) || map_get(&lowering->lasting, text);
}

void need(Lowering *lowering, const Term *condition, int stop)
{
    if ((lowering->is_vouched_for && stop != COP_SKIPS_) || is_established(lowering, condition))
        return;
    stop = lowering->is_showing ? COP_SKIPS_ : stop;
    emit(lowering, (GuardCheck){.kind = CHECK_NEED, .term = condition, .stop = stop});
    establish(lowering, condition);
}

void skip_unless(Lowering *lowering, const Term *condition)
{
    need(lowering, condition, COP_SKIPS_);
}

GuardCheck *refuse_unless(Lowering *lowering, const Term *condition, const Refusal *refusal)
{
    if (lowering->is_showing || lowering->is_hidden)
        skip_unless(lowering, condition);
    if (is_established(lowering, condition))
        return NULL;
    establish(lowering, condition);
    return emit(lowering,
                (GuardCheck){.kind = CHECK_REQUIRE, .term = condition, .refusal = refusal});
}

void set(Lowering *lowering, const Term *target, const Term *value)
{
    emit(lowering, (GuardCheck){.kind = CHECK_SET,
                                .operands = terms_of(lowering->arena, target, value, NULL)});
}

void emit_operation(Lowering *lowering, Operation operation, Terms operands)
{
    emit(lowering,
         (GuardCheck){.kind = CHECK_COMPUTE, .operation = operation, .operands = operands});
}

const Term *stored(Lowering *lowering, const Term *term)
{
    const Term *slot = term_slot(lowering->arena, new_temporary(lowering, SLOT_NUMBER));
    set(lowering, slot, term);
    return slot;
}

Branch *open_scope(Lowering *lowering)
{
    Branch *branch = NEW(lowering->arena, Branch);
    *branch = (Branch){.outer = lowering->out,
                       .facts = lowering->facts.count,
                       .was_conditional = lowering->is_conditional};
    memcpy(branch->used, lowering->used, sizeof branch->used);
    lowering->out = &branch->checks;
    return branch;
}

Branch *open_branch(Lowering *lowering, const Term *condition)
{
    Branch *branch = open_scope(lowering);
    lowering->is_conditional = true;
    if (condition)
        establish(lowering, condition);
    return branch;
}

void leave_scope(Lowering *lowering, Branch *scope)
{
    lowering->out = scope->outer;
    lowering->facts.count = scope->facts;
    lowering->is_conditional = scope->was_conditional;
}

Checks close_branch(Lowering *lowering, Branch *branch)
{
    leave_scope(lowering, branch);
    return branch->checks;
}

GuardCheck *close_scope(Lowering *lowering, Branch *scope, const Refusal *refusal)
{
    leave_scope(lowering, scope);
    memcpy(lowering->used, scope->used, sizeof scope->used);
    if (lowering->out == &lowering->plan->checks) {
        EACH (fact, lowering->pending)
            map_add(lowering->arena, &lowering->lasting, *fact);
        lowering->pending.count = 0;
    }
    return emit(lowering,
                (GuardCheck){.kind = CHECK_SCOPE, .body = scope->checks, .refusal = refusal});
}

bool are_skips(Arena *arena, const Checks *checks, const Term **guard)
{
    *guard = NULL;
    EACH (check, *checks) {
        if ((*check)->kind != CHECK_NEED || (*check)->stop != COP_SKIPS_)
            return false;
        *guard = term_both(arena, *guard, (*check)->term);
    }
    return true;
}

void emit_if(Lowering *lowering, const Term *condition, Checks yes, Checks no)
{
    Arena *arena = lowering->arena;
    const Term *if_yes, *if_no;
    if (are_skips(arena, &yes, &if_yes) && are_skips(arena, &no, &if_no)) {
        skip_unless(lowering, term_implies(arena, condition, if_yes));
        skip_unless(lowering, term_implies(arena, term_not(arena, condition), if_no));
    } else if (yes.count == 0) {
        emit(lowering,
             (GuardCheck){.kind = CHECK_IF, .term = term_not(arena, condition), .body = no});
    } else {
        emit(lowering,
             (GuardCheck){.kind = CHECK_IF, .term = condition, .body = yes, .otherwise = no});
    }
}
