/* The functions that compute a shape, as formulas. A dim is worked out when it is asked for. */
#include "analysis/contracts/formulas.h"
#include "analysis/symbolic/condition.h"

/* Of a longer list of axes, what a function asks is a doubt. */
enum { MOST_LISTED_AXES = 5 };

static const Symbolic *plus(Algebra *algebra, const Symbolic *left, const Symbolic *right)
{
    return symbolic_operation(algebra, left, OPERATOR_ADD, right, SCALAR_INT64);
}

static const Symbolic *minus(Algebra *algebra, const Symbolic *left, const Symbolic *right)
{
    return symbolic_operation(algebra, left, OPERATOR_SUBTRACT, right, SCALAR_INT64);
}

static const Symbolic *from_front(Algebra *algebra, const Symbolic *axis, const Symbolic *rank)
{
    return symbolic_choice(algebra, compared_with(algebra, axis, OPERATOR_LESS, 0),
                           plus(algebra, axis, rank), axis);
}

static const Symbolic *listed_axis(Algebra *algebra, const ListFormula *shape, int64_t place)
{
    return from_front(algebra,
                      item_formula(algebra, shape->second, symbolic_constant(algebra, place)),
                      shape->first->size);
}

/* The dim so many places before the end, which is 1 past the first. */
static const Symbolic *padded_dim(Algebra *algebra, const ListFormula *list, const Symbolic *back)
{
    return symbolic_choice(algebra, compared(algebra, list->size, OPERATOR_LESS, back),
                           symbolic_constant(algebra, 1),
                           item_formula(algebra, list, minus(algebra, list->size, back)));
}

static void assume_broadcast(Follower *follower, const ListFormula *shape)
{
    Algebra *algebra = follower->algebra;
    for (int64_t back = 1; back <= HIGHEST_RANK; back++) {
        const Symbolic *one = padded_dim(algebra, shape->first, symbolic_constant(algebra, back)),
                       *other =
                           padded_dim(algebra, shape->second, symbolic_constant(algebra, back));
        const Condition *has_one = bdd_or(algebra, compared_with(algebra, one, OPERATOR_EQUAL, 1),
                                          compared_with(algebra, other, OPERATOR_EQUAL, 1));
        assume(follower, bdd_or(algebra, has_one, compared(algebra, one, OPERATOR_EQUAL, other)));
    }
}

static void assume_distinct_axes(Follower *follower, const ListFormula *shape)
{
    Algebra *algebra = follower->algebra;
    const Condition *outer = follower->reached;
    const ListFormula *axes = shape->second;
    assume(follower,
           bdd_choose(algebra,
                      compared_with(algebra, axes->size, OPERATOR_GREATER, MOST_LISTED_AXES),
                      doubt_about(algebra, shape->dependencies), ALWAYS));
    for (int64_t i = 0; i < MOST_LISTED_AXES; i++) {
        follower->reached =
            bdd_and(algebra, compared_with(algebra, axes->size, OPERATOR_GREATER, i), outer);
        if (follower->reached == NEVER)
            break;
        assume_within(follower, item_formula(algebra, axes, symbolic_constant(algebra, i)),
                      shape->first->size, false);
        for (int64_t earlier = 0; earlier < i; earlier++)
            assume(follower, compared(algebra, listed_axis(algebra, shape, earlier),
                                      OPERATOR_NOT_EQUAL, listed_axis(algebra, shape, i)));
    }
    follower->reached = outer;
}

void follow_shape_function(Follower *follower, ListFormula *shape)
{
    Algebra *algebra = follower->algebra;
    const Symbolic *rank = shape->first->size, *count = shape->second->size;
    switch (shape->operation) {
    case OPERATION_BROADCAST:
        assume_broadcast(follower, shape);
        shape->size =
            symbolic_choice(algebra, compared(algebra, rank, OPERATOR_LESS, count), count, rank);
        break;
    case OPERATION_PERMUTE:
        assume(follower, compared(algebra, rank, OPERATOR_EQUAL, count));
        assume_distinct_axes(follower, shape);
        shape->size = rank;
        break;
    case OPERATION_REDUCE:
        assume(follower, compared(algebra, count, OPERATOR_LESS_EQUAL, rank));
        assume_distinct_axes(follower, shape);
        shape->size = symbolic_choice(algebra, symbolic_truth(algebra, shape->number), rank,
                                      minus(algebra, rank, count));
        break;
    default:
        assume_within(follower, shape->number, rank, false);
        shape->size = minus(algebra, plus(algebra, rank, count), symbolic_constant(algebra, 1));
        break;
    }
}

/* Where several axes are dropped, it is not known which dim comes to stand where. */
static const Symbolic *reduced_dim(Algebra *algebra, const ListFormula *shape, const Symbolic *axis)
{
    const Symbolic *count = shape->second->size, *one = symbolic_constant(algebra, 1),
                   *own = item_formula(algebra, shape->first, axis);
    const Condition *is_listed = NEVER;
    for (int64_t i = 0; i < MOST_LISTED_AXES; i++) {
        const Condition *has_place = compared_with(algebra, count, OPERATOR_GREATER, i);
        if (has_place != NEVER)
            is_listed = bdd_or(
                algebra, is_listed,
                bdd_and(algebra, has_place,
                        compared(algebra, listed_axis(algebra, shape, i), OPERATOR_EQUAL, axis)));
    }
    const Condition *is_moved =
        bdd_and(algebra, compared_with(algebra, count, OPERATOR_GREATER, 0),
                compared(algebra, listed_axis(algebra, shape, 0), OPERATOR_LESS_EQUAL, axis));
    const Symbolic *left = symbolic_choice(
        algebra, is_moved, item_formula(algebra, shape->first, plus(algebra, axis, one)), own);
    left = symbolic_choice(algebra, compared_with(algebra, count, OPERATOR_GREATER, 1),
                           symbolic_opaque(algebra, shape->dependencies), left);
    return symbolic_choice(algebra, symbolic_truth(algebra, shape->number),
                           symbolic_choice(algebra, is_listed, one, own), left);
}

static const Symbolic *replaced_dim(Algebra *algebra, const ListFormula *shape,
                                    const Symbolic *axis)
{
    const Symbolic *start = from_front(algebra, shape->number, shape->first->size),
                   *count = shape->second->size;
    const Symbolic *later =
        item_formula(algebra, shape->first,
                     minus(algebra, plus(algebra, axis, symbolic_constant(algebra, 1)), count));
    later = symbolic_choice(
        algebra, compared(algebra, axis, OPERATOR_LESS, plus(algebra, start, count)),
        item_formula(algebra, shape->second, minus(algebra, axis, start)), later);
    return symbolic_choice(algebra, compared(algebra, axis, OPERATOR_LESS, start),
                           item_formula(algebra, shape->first, axis), later);
}

const Symbolic *computed_dim(Algebra *algebra, const ListFormula *shape, const Symbolic *axis)
{
    switch (shape->operation) {
    case OPERATION_BROADCAST: {
        const Symbolic *back = minus(algebra, shape->size, axis),
                       *one = padded_dim(algebra, shape->first, back);
        return symbolic_choice(algebra, compared_with(algebra, one, OPERATOR_EQUAL, 1),
                               padded_dim(algebra, shape->second, back), one);
    }
    case OPERATION_PERMUTE:
        return item_formula(
            algebra, shape->first,
            from_front(algebra, item_formula(algebra, shape->second, axis), shape->first->size));
    case OPERATION_REDUCE: return reduced_dim(algebra, shape, axis);
    default: return replaced_dim(algebra, shape, axis);
    }
}
