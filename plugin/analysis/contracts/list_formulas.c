/* The runtime's operations, as formulas. Of a shape that `concat` computes, only the rank is
 * followed, and what it asks of the dims is a doubt about them. */
#include "analysis/contracts/formulas.h"
#include "analysis/symbolic/condition.h"

static const Symbolic *result_of(Algebra *algebra, const Symbolic *left, Operator op,
                                 const Symbolic *right)
{
    return symbolic_operation(algebra, left, op, right, SCALAR_INT64);
}

ListFormula shape_formula(Algebra *algebra, Layout layout)
{
    ListFormula shape = {.kind = LIST_OF_DIMS, .size = layout.rank, .layout = layout};
    for (int64_t i = 0; i < (layout.dims ? 1 : HIGHEST_RANK); i++) {
        const Symbolic *dim = dim_at(algebra, &layout, symbolic_constant(algebra, i));
        dependencies_add(&shape.dependencies, dim ? &dim->dependencies : &NO_DEPENDENCIES);
    }
    shape.size = shape.size ? shape.size : symbolic_opaque(algebra, shape.dependencies);
    return shape;
}

ListFormula array_formula(Follower *follower, const Term *data, const Symbolic *size)
{
    const ListFormula *axes = data->slot ? follower->slots[data->slot->index].list : NULL;
    ListFormula list = axes ? *axes : (ListFormula){0};
    if (!data->slot && data->type->target) {
        list = (ListFormula){.kind = LIST_IN_MEMORY,
                             .address = formula_of(follower, data),
                             .element = data->type->target};
        list.dependencies =
            object_formula(follower->algebra, list.address, list.element)->dependencies;
    }
    list.size = size;
    return list;
}

static const Symbolic *listed_item(Algebra *algebra, const Symbolics *items, const Symbolic *place)
{
    const Symbolic *item = NULL;
    for (size_t i = items->count; i-- > 0;) {
        const Condition *is_there = compared_with(algebra, place, OPERATOR_EQUAL, (int64_t)i);
        item = item ? symbolic_choice(algebra, is_there, items->items[i], item) : items->items[i];
    }
    return item;
}

static const Symbolic *either_item(Algebra *algebra, const ListFormula *list,
                                   const Condition *is_first, const Symbolic *place,
                                   const Symbolic *place_in_second)
{
    const Symbolic *first = is_first == NEVER ? NULL : item_formula(algebra, list->first, place);
    return symbolic_choice(
        algebra, is_first, first,
        is_first == ALWAYS ? NULL : item_formula(algebra, list->second, place_in_second));
}

const Symbolic *item_formula(Algebra *algebra, const ListFormula *list, const Symbolic *place)
{
    const Symbolic *item = NULL;
    place = list->start ? result_of(algebra, list->start, OPERATOR_ADD, place) : place;
    switch (algebra->budget < 0 ? LIST_OF_UNKNOWNS : list->kind) {
    case LIST_IN_MEMORY:
        return object_formula(
            algebra, symbolic_index(algebra, list->address, place, stride_of(list->element)),
            list->element);
    case LIST_OF_DIMS: item = dim_at(algebra, &list->layout, place); break;
    case LIST_OF_ITEMS: item = listed_item(algebra, &list->items, place); break;
    case LIST_SLICED: return item_formula(algebra, list->first, place);
    case LIST_JOINED:
        return either_item(algebra, list,
                           compared(algebra, place, OPERATOR_LESS, list->first->size), place,
                           result_of(algebra, place, OPERATOR_SUBTRACT, list->first->size));
    case LIST_CHOSEN: return either_item(algebra, list, list->test, place, place);
    case LIST_COMPUTED: return computed_dim(algebra, list, place);
    default: break;
    }
    return item ? item : symbolic_opaque(algebra, list->dependencies);
}

/* Each step names the best so far twice, so a formula has room for only a few of them. */
static const Symbolic *extreme(Algebra *algebra, const ListFormula *list, Operator wins)
{
    enum { MOST_COMPARED = 4 };
    const Symbolic *best = item_formula(algebra, list, symbolic_constant(algebra, 0));
    for (int64_t i = 1; i < MOST_COMPARED; i++) {
        const Symbolic *item = item_formula(algebra, list, symbolic_constant(algebra, i));
        best = symbolic_choice(algebra,
                               bdd_and(algebra,
                                       compared_with(algebra, list->size, OPERATOR_GREATER, i),
                                       compared(algebra, item, wins, best)),
                               item, best);
    }
    return symbolic_choice(algebra,
                           compared_with(algebra, list->size, OPERATOR_GREATER, MOST_COMPARED),
                           symbolic_opaque(algebra, list->dependencies), best);
}

const Symbolic *folded(Algebra *algebra, const ListFormula *list, Operator op)
{
    if (operator_compares(op))
        return extreme(algebra, list, op);
    const Symbolic *neutral = symbolic_constant(algebra, op == OPERATOR_MULTIPLY),
                   *result = neutral;
    for (int64_t i = 0; i < HIGHEST_RANK; i++) {
        const Symbolic *item = item_formula(algebra, list, symbolic_constant(algebra, i));
        result = result_of(algebra, result, op,
                           symbolic_choice(algebra,
                                           compared_with(algebra, list->size, OPERATOR_GREATER, i),
                                           item, neutral));
    }
    return result;
}

/* ---- Operations ----------------------------------------------------------------------------- */

enum { MOST_OPERANDS = 6 };

typedef struct {
    const Symbolic *numbers[MOST_OPERANDS];
    const ListFormula *lists[MOST_OPERANDS];
    Dependencies of_elements, of_all;
} Operands;

/* What is no list also stands for an empty one. */
static Operands operands_of(Follower *follower, const GuardCheck *check)
{
    Operands operands = {0};
    ListFormula *empty = NEW(follower->unit->arena, ListFormula);
    empty->size = symbolic_constant(follower->algebra, 0);
    for (size_t i = 0; i < MOST_OPERANDS; i++) {
        operands.lists[i] = empty;
        operands.numbers[i] = empty->size;
    }
    for (size_t i = has_result(check->operation); i < check->operands.count; i++) {
        const Term *term = check->operands.items[i];
        const ListFormula *list =
            term->kind == TERM_SLOT ? follower->slots[term->slot->index].list : NULL;
        operands.lists[i] = list ? list : empty;
        operands.numbers[i] = list && list->size ? list->size : formula_of(follower, term);
        dependencies_add(&operands.of_elements, &operands.lists[i]->dependencies);
        dependencies_add(&operands.of_all, &operands.numbers[i]->dependencies);
    }
    dependencies_add(&operands.of_all, &operands.of_elements);
    return operands;
}

static void assume_match(Follower *follower, const ListFormula *one, const ListFormula *other)
{
    Algebra *algebra = follower->algebra;
    assume(follower, compared(algebra, one->size, OPERATOR_EQUAL, other->size));
    for (int64_t i = 0; i < HIGHEST_RANK; i++) {
        const Symbolic *place = symbolic_constant(algebra, i),
                       *dim = item_formula(algebra, one, place);
        const Condition *is_same =
            compared(algebra, dim, OPERATOR_EQUAL, item_formula(algebra, other, place));
        if (compared(algebra, place, OPERATOR_LESS, other->size) != NEVER)
            assume(follower, bdd_choose(algebra, compared(algebra, place, OPERATOR_LESS, one->size),
                                        is_same, ALWAYS));
    }
}

void assume_within(Follower *follower, const Symbolic *index, const Symbolic *size, bool is_end)
{
    Algebra *algebra = follower->algebra;
    const Symbolic *zero = symbolic_constant(algebra, 0);
    assume(
        follower,
        bdd_choose(algebra, compared(algebra, index, OPERATOR_LESS, zero),
                   compared(algebra, result_of(algebra, zero, OPERATOR_SUBTRACT, index),
                            OPERATOR_LESS_EQUAL, size),
                   compared(algebra, index, is_end ? OPERATOR_LESS_EQUAL : OPERATOR_LESS, size)));
}

/* Of the size, the kernel, the stride and the dilation. */
static const Symbolic *window_formula(Follower *follower, const Symbolic *const *n)
{
    Algebra *algebra = follower->algebra;
    const Symbolic *one = symbolic_constant(algebra, 1);
    const Symbolic *reach = result_of(algebra, result_of(algebra, n[1], OPERATOR_SUBTRACT, one),
                                      OPERATOR_MULTIPLY, n[3]);
    for (int i = 1; i < 4; i++)
        assume(follower, compared(algebra, n[i], OPERATOR_GREATER_EQUAL, one));
    assume(follower, compared(algebra, reach, OPERATOR_LESS, n[0]));
    const Symbolic *room = result_of(algebra, result_of(algebra, n[0], OPERATOR_SUBTRACT, reach),
                                     OPERATOR_SUBTRACT, one);
    return result_of(algebra, result_of(algebra, room, OPERATOR_DIVIDE, n[2]), OPERATOR_ADD, one);
}

static const Symbolic *number_from(Follower *follower, Operation operation,
                                   const Operands *operands)
{
    Algebra *algebra = follower->algebra;
    const Symbolic *const *n = operands->numbers;
    switch (operation) {
    case OPERATION_MATH: {
        Operator op = OPERATOR_MULTIPLY;
        while (*operator_text(op) != n[2]->number)
            op++;
        if (op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER)
            assume(follower, symbolic_truth(algebra, n[3]));
        return result_of(algebra, n[1], op, n[3]);
    }
    case OPERATION_WINDOW: return window_formula(follower, n + 1);
    case OPERATION_ELEMENT: return item_formula(algebra, operands->lists[1], n[2]);
    case OPERATION_PRODUCT:
    case OPERATION_SUM:
        if (operands->lists[1]->kind == LIST_IN_MEMORY)
            assume(follower,
                   bdd_choose(algebra, compared_with(algebra, n[1], OPERATOR_GREATER, HIGHEST_RANK),
                              doubt_about(algebra, operands->of_elements), ALWAYS));
        return folded(algebra, operands->lists[1],
                      operation == OPERATION_SUM ? OPERATOR_ADD : OPERATOR_MULTIPLY);
    case OPERATION_LEAST:
    case OPERATION_GREATEST:
        assume(follower, compared_with(algebra, n[1], OPERATOR_GREATER, 0));
        return folded(algebra, operands->lists[1],
                      operation == OPERATION_LEAST ? OPERATOR_LESS : OPERATOR_GREATER);
    default: return symbolic_opaque(algebra, operands->of_all);
    }
}

static ListFormula computed(Follower *follower, Operation operation, const Operands *operands)
{
    bool replaces = operation == OPERATION_REPLACE;
    ListFormula shape = {.kind = LIST_COMPUTED,
                         .operation = operation,
                         .first = operands->lists[1],
                         .second = operands->lists[replaces ? 3 : 2],
                         .number = operands->numbers[replaces ? 2 : 3],
                         .dependencies = operands->of_all};
    follow_shape_function(follower, &shape);
    return shape;
}

static ListFormula joined(Follower *follower, Operation operation, const Operands *operands)
{
    Algebra *algebra = follower->algebra;
    const ListFormula *first = operands->lists[1], *second = operands->lists[2];
    ListFormula list = {.kind = LIST_JOINED, .first = first, .dependencies = operands->of_elements};
    if (operation == OPERATION_APPEND) {
        ListFormula *last = NEW(algebra->arena, ListFormula);
        *last = (ListFormula){.kind = LIST_OF_ITEMS, .size = symbolic_constant(algebra, 1)};
        PUSH(algebra->arena, last->items,
             symbolic_choice(algebra, symbolic_truth(algebra, operands->numbers[3]),
                             operands->numbers[2], symbolic_opaque(algebra, NO_DEPENDENCIES)));
        dependencies_add(&list.dependencies, &operands->numbers[2]->dependencies);
        second = last;
    }
    list.second = second;
    list.size = result_of(algebra, first->size, OPERATOR_ADD, second->size);
    return list;
}

static ListFormula list_from(Follower *follower, const GuardCheck *check, const Operands *operands)
{
    const Term **terms = check->operands.items;
    const Symbolic *const *n = operands->numbers, *const *end = n + check->operands.count;
    ListFormula list = {.dependencies = operands->of_elements};
    switch (check->operation) {
    case OPERATION_ARRAY: list = array_formula(follower, terms[1], NULL); break;
    case OPERATION_VIEWED_DIMS:
        if (terms[3]->integer == COP_VIEWED_DIM_)
            list =
                shape_formula(follower->algebra, layout_at(follower->unit, terms[1]->type, n[2]));
        break;
    case OPERATION_SLICE:
        list.kind = LIST_SLICED;
        list.first = operands->lists[1];
        break;
    case OPERATION_APPEND:
    case OPERATION_EXTEND: return joined(follower, check->operation, operands);
    case OPERATION_COPY_LIST: return *operands->lists[1];
    case OPERATION_CONCAT:
        assume_within(follower, n[2], n[1], false);
        assume(follower, doubt_about(follower->algebra, n[1]->dependencies));
        assume(follower, doubt_about(follower->algebra, list.dependencies));
        list.size = n[1];
        return list;
    default: return computed(follower, check->operation, operands);
    }
    list.start = end[-2];
    list.size = end[-1];
    return list;
}

void follow_operation(Follower *follower, const GuardCheck *check)
{
    Operands operands = operands_of(follower, check);
    const Slot *result = check->operands.items[0]->slot;
    if (check->operation == OPERATION_MATCH)
        assume_match(follower, operands.lists[0], operands.lists[1]);
    else if (check->operation == OPERATION_WITHIN)
        assume_within(follower, operands.numbers[0], operands.numbers[1],
                      operands.numbers[2]->number);
    else if (result->kind == SLOT_NUMBER)
        set_value(follower, result, number_from(follower, check->operation, &operands));
    else
        set_list(follower, result, list_from(follower, check, &operands));
}
