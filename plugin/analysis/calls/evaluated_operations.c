/* Runs the runtime's operations on what is known of their operands. */
#include "analysis/calls/evaluation.h"
#include "cop_internal.h"

enum { MOST_OPERANDS = 6 };

typedef struct {
    int64_t numbers[MOST_OPERANDS];
    const cop_list_ *lists[MOST_OPERANDS];
    bool are_known;
} Operands;

typedef struct {
    Value data;
    const Type *element;
} Array;

static bool get_known(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    const Array *array = cop_unqualified(list->from);
    Value item = value_behind(array->data, array->element, integer_value(list->number + place));
    *element = (int64_t)item.integer;
    return value_is_number(item) && (*element >= 0 || !(list->with.form & COP_ARE_DIMS_));
}

/* The last two operands are the start and the size. */
static cop_list_ *list_of_array(Evaluation *evaluation, const GuardCheck *check)
{
    Unit *unit = evaluation->unit;
    const Term **terms = check->operands.items, **end = terms + check->operands.count;
    Value start = evaluate(evaluation, end[-2]), size = evaluate(evaluation, end[-1]);
    bool is_viewed = check->operation == OPERATION_VIEWED_DIMS,
         are_dims = is_viewed || terms[2]->helper == HELPER_INT_DIMS;
    if (!value_is_number(start) || !value_is_number(size) ||
        size.integer > (are_dims ? COP_MAX_RANK : evaluation->budget))
        return NULL;
    evaluation->budget -= are_dims ? 0 : (size_t)size.integer;
    Array *array = NEW(evaluation->scratch, Array);
    *array = (Array){UNKNOWN_VALUE, &INT_TYPE};
    if (!is_viewed) {
        *array = (Array){evaluate(evaluation, terms[1]), terms[1]->type->target};
    } else if (terms[3]->integer == COP_VIEWED_DIM_) {
        Value tensor = tensor_behind(evaluation, evaluate(evaluation, terms[2]));
        array->data = value_field(unit, value_field(unit, tensor, "shape"), "data");
    }
    cop_list_ *list = NEW(evaluation->scratch, cop_list_);
    cop_array_(list, array, are_dims ? COP_ARE_DIMS_ : 0, (int64_t)start.integer,
               (int64_t)size.integer);
    list->get = get_known;
    return list;
}

static bool is_list(const Term *term)
{
    SlotKind kind = term->kind == TERM_SLOT ? term->slot->kind : SLOT_NUMBER;
    return kind == SLOT_LIST || kind == SLOT_ROOM || kind == SLOT_RUN;
}

/* An item to append that is not known is no loss: the list says so. */
static Operands operands_of(Evaluation *evaluation, const GuardCheck *check)
{
    Operands operands = {.are_known = true};
    for (size_t i = has_result(check->operation); i < check->operands.count; i++) {
        const Term *term = check->operands.items[i];
        if (is_list(term)) {
            operands.lists[i] = evaluation->slots[term->slot->index].list;
            operands.are_known &= operands.lists[i] && operands.lists[i]->size >= 0;
            continue;
        }
        Value value = evaluate(evaluation, term);
        operands.numbers[i] = (int64_t)value.integer;
        if (check->operation == OPERATION_APPEND && !value_is_number(value)) {
            operands.numbers[i] = 0;
            break;
        }
        operands.are_known &= value_is_number(value);
    }
    return operands;
}

static int compute_number(Evaluation *evaluation, const GuardCheck *check, const Operands *operands,
                          int64_t *result)
{
    const int64_t *n = operands->numbers;
    const cop_list_ *const *lists = operands->lists;
    switch (check->operation) {
    case OPERATION_MATH: return cop_compute_(result, n[1], (int)n[2], n[3]);
    case OPERATION_TRUNCATE:
        return cop_truncate_(result, evaluate(evaluation, check->operands.items[1]).real);
    case OPERATION_WINDOW: return cop_window_(result, n[1], n[2], n[3], n[4]);
    case OPERATION_WITHIN: return cop_within_(n[0], n[1], n[2]);
    case OPERATION_MATCH: return cop_compare_shapes_(lists[0], lists[1]);
    case OPERATION_ELEMENT: return cop_element_(result, lists[1], n[2]);
    case OPERATION_SAME_LISTS: return cop_same_lists_(result, lists[1], lists[2]);
    case OPERATION_PRODUCT: return cop_product_(result, lists[1]);
    case OPERATION_LEAST: return cop_least_(result, lists[1]);
    case OPERATION_GREATEST: return cop_greatest_(result, lists[1]);
    default: return cop_sum_(result, lists[1]);
    }
}

static int compute_list(Operation operation, const Operands *operands, cop_room_ *room)
{
    const int64_t *n = operands->numbers;
    const cop_list_ *const *lists = operands->lists;
    switch (operation) {
    case OPERATION_SLICE: return cop_slice_(&room->list, lists[1], n[2], n[3]);
    case OPERATION_APPEND: return cop_append_(&room->list, lists[1], n[2], n[3]);
    case OPERATION_EXTEND: return cop_extend_(&room->list, lists[1], lists[2]);
    case OPERATION_COPY_LIST: return cop_copy_list_(room, lists[1]);
    case OPERATION_BROADCAST: return cop_broadcast_(&room->list, lists[1], lists[2]);
    case OPERATION_PERMUTE: return cop_permute_(&room->list, lists[1], lists[2]);
    case OPERATION_REDUCE: return cop_reduce_(&room->list, lists[1], lists[2], n[3]);
    case OPERATION_REPLACE: return cop_replace_(&room->list, lists[1], n[2], lists[3]);
    default: return cop_concat_(room, lists[1], n[2], n[3]);
    }
}

int evaluate_operation(Evaluation *evaluation, const GuardCheck *check)
{
    const Term *target = check->operands.items[0];
    SlotValue unused = {0};
    SlotValue *slot =
        has_result(check->operation) ? &evaluation->slots[target->slot->index] : &unused;
    if (check->operation <= OPERATION_VIEWED_DIMS) {
        cop_list_ *list = list_of_array(evaluation, check);
        slot->list = list || target->slot->kind != SLOT_RUN ? list : slot->list;
        return 0;
    }
    Operands operands = operands_of(evaluation, check);
    if (!operands.are_known) {
        *slot = (SlotValue){UNKNOWN_VALUE, NULL};
        return check->operation >= OPERATION_MATCH ? COP_SKIPS_ : 0;
    }
    if (slot == &unused || !is_list(target)) {
        int64_t result = 0;
        int stop = compute_number(evaluation, check, &operands, &result);
        slot->value = integer_value(result);
        return stop;
    }
    bool goes_on = check->operation == OPERATION_CONCAT && operands.numbers[3] > 0;
    cop_room_ *room = goes_on ? (cop_room_ *)slot->list : NEW(evaluation->scratch, cop_room_);
    slot->list = &room->list;
    return compute_list(check->operation, &operands, room);
}
