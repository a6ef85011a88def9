#include "analysis/symbolic/valuation.h"

/* The same with each index worked out, or NULL. */
static const Symbolic *with_constant_indexes(Valuation *valuation, const Symbolic *place)
{
    Algebra *algebra = valuation->algebra;
    if (!place->left)
        return place;
    const Symbolic *left = with_constant_indexes(valuation, place->left);
    int64_t index = 0;
    if (!left || (place->right && !value_under(valuation, place->right, &index)))
        return NULL;
    if (left == place->left && (!place->right || place->right->kind == SYMBOLIC_CONSTANT))
        return place;
    switch (place->kind) {
    case SYMBOLIC_FIELD: return symbolic_field(algebra, left, place->name);
    case SYMBOLIC_LOAD: return symbolic_load(algebra, left, place->type);
    default: return symbolic_index(algebra, left, symbolic_constant(algebra, index), place->number);
    }
}

bool value_under(Valuation *valuation, const Symbolic *formula, int64_t *value)
{
    int64_t left = 0, right = 0;
    bool holds = false;
    switch (formula->kind) {
    case SYMBOLIC_CONSTANT: *value = formula->number; return true;
    case SYMBOLIC_PARAM:
    case SYMBOLIC_COUNTER:
    case SYMBOLIC_OPAQUE: return valuation->value_of(valuation, formula, value);
    case SYMBOLIC_LOAD:
        formula = with_constant_indexes(valuation, formula);
        return formula && valuation->value_of(valuation, formula, value);
    case SYMBOLIC_OPERATION:
        return value_under(valuation, formula->left, &left) &&
               value_under(valuation, formula->right, &right) &&
               compute(left, formula->op, right, formula->type, value);
    case SYMBOLIC_CONVERSION:
        holds = value_under(valuation, formula->left, &left);
        *value = wrapped(left, formula->type);
        return holds;
    case SYMBOLIC_CHOICE:
        return truth_under(valuation, formula->test, &holds) &&
               value_under(valuation, holds ? formula->left : formula->right, value);
    default: return false;
    }
}

bool truth_under(Valuation *valuation, const Condition *condition, bool *holds)
{
    for (int64_t value = 0; condition->atom; condition = value ? condition->yes : condition->no) {
        if (!value_under(valuation, condition->atom, &value))
            return false;
    }
    *holds = condition == ALWAYS;
    return true;
}
