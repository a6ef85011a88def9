/* Lowers lists, their slices and their elements. A list that is in memory is read there, and only
 * one that a function takes or makes becomes a cop_list_. */
#include "contract/checks/lowering.h"
#include "contract/meaning/sorts.h"

static List list_at(Lowering *lowering, const Term *data, Number size)
{
    return (List){
        .kind = LIST_ARRAY, .start = constant_number(lowering, 0), .size = size, .data = data};
}

List list_in_slot(Lowering *lowering, Slot *slot)
{
    const Term *size = term_from(lowering->arena, (Term){.kind = TERM_SIZE, .slot = slot});
    List list =
        list_at(lowering, term_slot(lowering->arena, slot), number_within(size, 0, INT64_MAX));
    list.kind = LIST_MADE;
    return list;
}

/* ---- Elements ------------------------------------------------------------------------------- */

/* The runtime's test notes the numbers for the message, which showing a value does not need. */
static void need_within(Lowering *lowering, Number index, Number size, bool is_end)
{
    Arena *arena = lowering->arena;
    const Term *start =
        term_binary(arena, term_number(arena, 0), OPERATOR_SUBTRACT, as_signed(lowering, size));
    const Term *is_within = term_both(
        arena,
        index.low < 0
            ? term_binary(arena, as_signed(lowering, index), OPERATOR_GREATER_EQUAL, start)
            : NULL,
        index.high >= 0
            ? relation_of(lowering, index, is_end ? OPERATOR_LESS_EQUAL : OPERATOR_LESS, size)
            : NULL);
    if (lowering->is_showing) {
        skip_unless(lowering, is_within);
    } else if (!is_established(lowering, is_within)) {
        emit_operation(lowering, OPERATION_WITHIN,
                       terms_of(arena, as_signed(lowering, index), as_signed(lowering, size),
                                term_number(arena, is_end), NULL));
        establish(lowering, is_within);
    }
}

static Number place_within(Lowering *lowering, Number size, const Expr *given, bool is_end)
{
    Arena *arena = lowering->arena;
    Number index = fitted(lowering, lower_integer(lowering, given));
    bool is_inside = index.low >= -size.low && index.high - is_end < size.low;
    if (!is_inside && !lowering->is_vouched_for)
        need_within(lowering, index, size, is_end);
    if (index.low >= 0)
        return index;
    Number place = number_in_slot(NULL, 0, size.high);
    if (index.term->kind == TERM_NUMBER && index.low > INT64_MIN) {
        place.term = term_binary(arena, as_signed(lowering, size), OPERATOR_SUBTRACT,
                                 term_number(arena, -index.low));
        place.low = size.low > -index.low ? size.low + index.low : 0;
        place.is_int64 = size.is_int64;
        return size.term->kind == TERM_NUMBER ? constant_number(lowering, place.low) : place;
    }
    place.term = term_choice(
        arena, relation_of(lowering, index, OPERATOR_LESS, constant_number(lowering, 0)),
        term_binary(arena, as_int64(lowering, index), OPERATOR_ADD, as_signed(lowering, size)),
        as_signed(lowering, index));
    return place;
}

Number lower_place(Lowering *lowering, List list, const Expr *element)
{
    return element->kind == EXPR_ELEMENT
               ? number_within(term_slot(lowering->arena, lowering->positions[element->index]), 0,
                               INT64_MAX)
               : place_within(lowering, list.size, element->rhs, false);
}

/* Of places in one list, and so never out of range. */
static Number moved(Lowering *lowering, Number place, Operator op, Number by)
{
    if (by.term->kind == TERM_NUMBER && (by.low == 0 || place.term->kind == TERM_NUMBER))
        return by.low == 0 ? place : arithmetic(lowering, place, op, by);
    if (op == OPERATOR_ADD && place.term->kind == TERM_NUMBER && place.low == 0)
        return by;
    const Term *term =
        term_binary(lowering->arena, as_signed(lowering, place), op, as_signed(lowering, by));
    return number_within(term,
                         op == OPERATOR_SUBTRACT && place.low > by.high ? place.low - by.high : 0,
                         op == OPERATOR_SUBTRACT ? place.high : INT64_MAX);
}

static Number axis_at(Lowering *lowering, List list, size_t axis)
{
    Outside outside = enter_layout(lowering, list.layout, list.data);
    lowering->is_vouched_for |= list.holds == HOLDS_CHECKED_DIMS;
    Number dim = lower_integer(lowering, list.layout->axes.items[axis]);
    leave_layout(lowering, outside);
    return dim;
}

/* Copies a layout's axes into an array. One that is for a run must last as long as that. */
static List as_array(Lowering *lowering, List list, const Slot *owner)
{
    Arena *arena = lowering->arena;
    size_t count = list.layout->axes.count;
    Slot *slot = owner->kind == SLOT_RUN
                     ? new_slot(lowering, SLOT_AXES, "axes_of_run",
                                format_string(arena, "%zu", lowering->plan->slots.count))
                     : new_temporary(lowering, SLOT_AXES);
    slot->is_declared |= !lowering->is_hidden;
    slot->count = slot->count > count ? slot->count : count + (count == 0);
    const Term *array = term_from(
        arena, (Term){.kind = TERM_SLOT, .slot = slot, .type = type_pointer_to(arena, &INT_TYPE)});
    for (size_t i = 0; i < count; i++)
        set(lowering, term_index(arena, array, term_number(arena, (int64_t)i)),
            is_unset_axis(list.unset, i, count) ? term_number(arena, 1)
                                                : as_signed(lowering, axis_at(lowering, list, i)));
    list.kind = LIST_ARRAY;
    list.data = array;
    return list;
}

Number item_at(Lowering *lowering, List list, Number place)
{
    Arena *arena = lowering->arena;
    place = moved(lowering, list.start, OPERATOR_ADD, place);
    const Term *index = as_signed(lowering, place);
    if (list.kind == LIST_MADE) {
        const Term *item = term_slot(arena, new_temporary(lowering, SLOT_NUMBER));
        emit_operation(lowering, OPERATION_ELEMENT, terms_of(arena, item, list.data, index, NULL));
        return number_in_slot(item, INT64_MIN, INT64_MAX);
    }
    if (list.kind == LIST_VIEWED)
        return number_in_slot(
            term_helper(arena, HELPER_VIEWED, list.adapter, list.data, list.part, index, NULL),
            INT64_MIN, INT64_MAX);
    Number item;
    if (list.kind == LIST_AXES && index->kind == TERM_NUMBER) {
        item = (uint64_t)index->integer < list.layout->axes.count
                   ? axis_at(lowering, list, (size_t)index->integer)
                   : constant_number(lowering, 0);
    } else {
        list = list.kind == LIST_AXES ? as_array(lowering, list, &(Slot){0}) : list;
        const Term *term = term_index(arena, list.data, index);
        item = term->type == &INT_TYPE ? number_in_slot(term, INT64_MIN, INT64_MAX)
                                       : number_of_type(lowering, term, term->type);
    }

    /* No element of a list that was checked is huge, and a dim that is counts as negative. */
    Number plain =
        number_within(as_signed(lowering, item), item.is_huge ? INT64_MIN : item.low, item.high);
    plain.is_int64 = item.is_int64 || !item.is_signed;
    return plain;
}

Number known_item_at(Lowering *lowering, List list, Number place)
{
    Arena *arena = lowering->arena;
    Number item = item_at(lowering, list, place);
    if (list.holds == HOLDS_NUMBERS || list.kind == LIST_MADE || item.low >= 0)
        return item;
    skip_unless(lowering, list.holds == HOLDS_CHECKED_DIMS
                              ? term_helper(arena, HELPER_KNOWN, item.term, NULL)
                              : relation_of(lowering, item, OPERATOR_GREATER_EQUAL,
                                            constant_number(lowering, 0)));
    item.low = 0;
    return item;
}

/* ---- Whole lists ---------------------------------------------------------------------------- */

void store_list(Lowering *lowering, List list, Slot *slot)
{
    Arena *arena = lowering->arena;
    list = list.kind == LIST_AXES ? as_array(lowering, list, slot) : list;
    const Term *target = term_slot(arena, slot), *start = as_signed(lowering, list.start),
               *size = as_signed(lowering, list.size);
    if (list.kind == LIST_ARRAY)
        emit_operation(
            lowering, OPERATION_ARRAY,
            terms_of(arena, target, list.data,
                     term_helper(arena, list.holds == HOLDS_NUMBERS ? HELPER_INTS : HELPER_INT_DIMS,
                                 list.data, NULL),
                     start, size, NULL));
    else if (list.kind == LIST_VIEWED)
        emit_operation(
            lowering, OPERATION_VIEWED_DIMS,
            terms_of(arena, target, list.adapter, list.data, list.part, start, size, NULL));
    else
        emit_operation(lowering, OPERATION_SLICE,
                       terms_of(arena, target, list.data, start, size, NULL));
}

const Term *as_made(Lowering *lowering, List list)
{
    if (list.kind == LIST_MADE && list.size.term->kind == TERM_SIZE)
        return list.data;
    Slot *slot = new_temporary(lowering, SLOT_LIST);
    store_list(lowering, list, slot);
    return term_slot(lowering->arena, slot);
}

static List lower_slice(Lowering *lowering, const Expr *slice)
{
    List list = lower_list(lowering, slice->operand);
    Number from = slice->lhs ? place_within(lowering, list.size, slice->lhs, true)
                             : constant_number(lowering, 0);
    Number to = slice->rhs ? place_within(lowering, list.size, slice->rhs, true) : list.size;
    list.start = moved(lowering, list.start, OPERATOR_ADD, from);
    list.size = moved(lowering, to, OPERATOR_SUBTRACT, from);
    if (slice->rhs && to.low < from.high)
        list.size = chosen_number(lowering, relation_of(lowering, to, OPERATOR_GREATER, from),
                                  list.size, constant_number(lowering, 0));
    list.size.low = list.size.low < 0 ? 0 : list.size.low;
    return list;
}

static void lower_list_side(Lowering *lowering, const Expr *choice, bool is_first, void *slot)
{
    store_list(lowering, lower_list(lowering, is_first ? choice->lhs : choice->rhs), slot);
}

static List lower_run(Lowering *lowering, const Symbol *symbol)
{
    Arena *arena = lowering->arena;
    const SymbolState *state = &lowering->symbols[symbol->index];
    List list = list_in_slot(lowering, state->slot);
    skip_unless(lowering, state->is_sure
                              ? term_helper(arena, HELPER_KNOWN, list.size.term, NULL)
                              : term_binary(arena, list.size.term, OPERATOR_GREATER_EQUAL,
                                            term_number(arena, 0)));
    return list;
}

/* A pointer with a length, or one of our list types. */
static List lower_stored_list(Lowering *lowering, const Expr *expr)
{
    Arena *arena = lowering->arena;
    const SubjectState *state = state_of(lowering, expr);
    const Term *value = lower_followed(lowering, expr);
    if (state && state->size.term) {
        if (state->may_lack_size)
            skip_unless(lowering, term_binary(arena, state->size.term, OPERATOR_GREATER_EQUAL,
                                              term_number(arena, 0)));
        return list_at(lowering, value, state->size);
    }
    const Term *data = term_field(lowering->unit, value, "data"),
               *count = term_field(lowering->unit, value, "size");
    Number size = number_in_slot(term_helper(arena, HELPER_INT, count, NULL), 0, INT64_MAX);
    const ParamContract *owner = checked_owner(lowering, expr);
    if (!owner || owner->kind->family == FAMILY_POINTER) {
        need(lowering, term_not(arena, term_helper(arena, HELPER_HUGE, count, NULL)),
             COP_OVERFLOWS_);
        need(lowering,
             term_binary(arena, term_is_set(arena, data), OPERATOR_OR,
                         term_binary(arena, size.term, OPERATOR_EQUAL, term_number(arena, 0))),
             COP_FOLLOWS_NULL_);
    }
    return list_at(lowering, data, size);
}

List lower_list(Lowering *lowering, const Expr *expr)
{
    expr = expr_without_groups(expr);
    const ParamContract *subject =
        state_of(lowering, expr) ? subject_of(&lowering->context, expr) : NULL;
    if (subject && subject->at && is_computed_list(subject->at))
        return lower_list(lowering, subject->at);
    if (!is_computed_list(expr))
        return lower_stored_list(lowering, expr);
    switch (expr->kind) {
    case EXPR_SYMBOL: return lower_run(lowering, expr->symbol);
    case EXPR_MEMBER: return lower_shape(lowering, expr->operand, expr->index == MEMBER_ORI_SHAPE);
    case EXPR_SLICE: return lower_slice(lowering, expr);
    case EXPR_CONDITIONAL: {
        Slot *slot = new_temporary(lowering, SLOT_LIST);
        lower_choice(lowering, expr, lower_list_side, slot);
        return list_in_slot(lowering, slot);
    }
    default: return lower_list_function(lowering, expr);
    }
}
