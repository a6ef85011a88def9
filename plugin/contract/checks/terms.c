#include "contract/checks/terms.h"

const Term *term_from(Arena *arena, Term parts)
{
    enum { REPEATS_OF_A_MACRO = 4 };
    Term *term = NEW(arena, Term);
    *term = parts;
    term->type = parts.type ? parts.type : &INT_TYPE;
    term->weight = 1;
    term->has_temporary =
        parts.slot && (parts.slot->kind <= SLOT_AXES || parts.slot->kind == SLOT_POSITION);
    bool repeats = parts.kind == TERM_HELPER && parts.helper >= HELPER_HUGE &&
                   parts.helper <= HELPER_SAME && parts.helper != HELPER_ORDER;
    EACH (operand, term->operands) {
        term->weight += (*operand)->weight * (repeats ? REPEATS_OF_A_MACRO : 1);
        term->has_temporary |= (*operand)->has_temporary;
    }
    return term;
}

static Terms listed(Arena *arena, va_list operands)
{
    Terms terms = {0};
    for (const Term *operand; (operand = va_arg(operands, const Term *));)
        PUSH(arena, terms, operand);
    return terms;
}

Terms terms_of(Arena *arena, ...)
{
    va_list operands;
    va_start(operands, arena);
    Terms terms = listed(arena, operands);
    va_end(operands);
    return terms;
}

const Term *term_helper(Arena *arena, Helper helper, ...)
{
    va_list operands;
    va_start(operands, helper);
    Terms terms = listed(arena, operands);
    va_end(operands);
    return term_from(arena, (Term){.kind = TERM_HELPER, .helper = helper, .operands = terms});
}

const Term *term_word(Arena *arena, const char *name, int64_t integer)
{
    return term_from(arena, (Term){.kind = TERM_NUMBER, .name = name, .integer = integer});
}

const Term *term_number(Arena *arena, int64_t integer)
{
    return term_word(arena, integer == INT64_MIN ? "INT64_MIN" : NULL, integer);
}

const Term *term_slot(Arena *arena, Slot *slot)
{
    return term_from(arena, (Term){.kind = TERM_SLOT, .slot = slot});
}

const Term *term_is_set(Arena *arena, const Term *pointer)
{
    return term_from(arena,
                     (Term){.kind = TERM_IS_SET, .operands = terms_of(arena, pointer, NULL)});
}

const Term *term_not(Arena *arena, const Term *condition)
{
    if (condition->kind == TERM_UNARY && condition->op == OPERATOR_NOT)
        return condition->operands.items[0];
    return term_from(arena, (Term){.kind = TERM_UNARY,
                                   .op = OPERATOR_NOT,
                                   .operands = terms_of(arena, condition, NULL)});
}

const Term *term_binary(Arena *arena, const Term *left, Operator op, const Term *right)
{
    return term_from(
        arena,
        (Term){.kind = TERM_BINARY, .op = op, .operands = terms_of(arena, left, right, NULL)});
}

const Term *term_choice(Arena *arena, const Term *condition, const Term *yes, const Term *no)
{
    return term_from(arena, (Term){.kind = TERM_CHOICE,
                                   .type = yes->type,
                                   .operands = terms_of(arena, condition, yes, no, NULL)});
}

const Term *term_field(Unit *unit, const Term *owner, const char *name)
{
    if (owner->kind == TERM_UNARY && owner->op == OPERATOR_ADDRESS)
        owner = owner->operands.items[0];
    bool is_arrow = owner->type->category == TYPE_POINTER;
    const Field *field = field_named(unit, is_arrow ? owner->type->target : owner->type, name);
    return term_from(unit->arena, (Term){.kind = TERM_FIELD,
                                         .type = field ? field->type : NULL,
                                         .name = name,
                                         .is_arrow = is_arrow,
                                         .operands = terms_of(unit->arena, owner, NULL)});
}

const Term *term_index(Arena *arena, const Term *array, const Term *index)
{
    return term_from(arena, (Term){.kind = TERM_INDEX,
                                   .type = array->type->target,
                                   .operands = terms_of(arena, array, index, NULL)});
}

const Term *term_both(Arena *arena, const Term *one, const Term *other)
{
    return one && other ? term_binary(arena, one, OPERATOR_AND, other) : one ? one : other;
}

const Term *term_implies(Arena *arena, const Term *premise, const Term *conclusion)
{
    return premise && conclusion
               ? term_binary(arena, term_not(arena, premise), OPERATOR_OR, conclusion)
               : conclusion;
}
