/* Small questions about a contract's parameters and parts. */
#include "contract/meaning/contract.h"

size_t subject_count(const Contract *contract)
{
    return contract->params.count + contract->parts.count;
}

ParamContract *subject_at(const Contract *contract, size_t index)
{
    return index < contract->params.count ? &contract->params.items[index]
                                          : &contract->parts.items[index - contract->params.count];
}

const char *subject_name(const Contract *contract, size_t index)
{
    return contract->defined && index < contract->params.count
               ? contract->defined->params.items[index].name
               : subject_at(contract, index)->name;
}

const Clause *clause_of(const ParamContract *subject, KeyId key)
{
    EACH (clause, subject->clauses) {
        if (clause->argument->key == key)
            return clause;
    }
    return NULL;
}

bool holds_tensors(const ParamContract *subject)
{
    return kind_is_tensor(subject->kind) && !subject->fit.is_buffer;
}

bool bounds_data(const ParamContract *subject, const Clause *clause)
{
    return key_is_bound(clause->argument->key) &&
           (subject->fit.is_buffer || holds_tensors(subject));
}

bool has_unset(const ParamContract *subject)
{
    return (subject->unset.fields | subject->unset.front | subject->unset.back) != 0;
}

bool is_unset_axis(Unset unset, size_t axis, size_t rank)
{
    bool has_bit = (unset.front >> axis | unset.back >> (rank - 1 - axis)) & 1;
    return has_bit != ((unset.fields & COP_OTHER_DIMS_) != 0);
}

bool is_filled_in(const ParamContract *subject, size_t axis, size_t rank)
{
    return !(subject->unset.fields & COP_FIELD_SHAPE) && !is_unset_axis(subject->unset, axis, rank);
}

void add_mentions(Arena *arena, const Expr *expr, Mentions *mentions)
{
    if (!expr)
        return;
    if (expr->kind == EXPR_PARAM)
        PUSH(arena, mentions->subjects, expr->index);
    if (expr->kind == EXPR_SYMBOL)
        PUSH(arena, mentions->symbols, expr->symbol);
    if (expr->kind == EXPR_MACRO && expr->can_be_expanded)
        add_mentions(arena, expr->expansion, mentions);
    Exprs operands = expr_operands(arena, expr);
    EACH (operand, operands)
        add_mentions(arena, *operand, mentions);
}

bool may_be_absent(const ParamContract *subject)
{
    return subject->kind->presence == PRESENCE_OPTION &&
           subject->kind->family != FAMILY_UNCHECKED &&
           (subject->type->category == TYPE_POINTER || subject->type->category == TYPE_FUNCTION);
}

const Type *tensor_type_of(Unit *unit, const ParamContract *subject)
{
    return subject->fit.type_class == CLASS_TENSOR_LIST
               ? field_named(unit, subject->fit.element, "data")->type->target
               : subject->fit.element;
}

Mentions all_mentions(Arena *arena, const Contract *contract)
{
    Mentions used = {0};
    for (size_t i = 0; i < subject_count(contract); i++) {
        const ParamContract *subject = subject_at(contract, i);
        add_mentions(arena, subject->length, &used);
        add_mentions(arena, subject->at, &used);
        EACH (clause, subject->clauses)
            add_mentions(arena, clause->value, &used);
    }
    EACH (clause, contract->wheres)
        add_mentions(arena, clause->value, &used);
    return used;
}
