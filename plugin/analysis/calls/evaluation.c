#include "analysis/calls/evaluation.h"

#include <string.h>

#include "analysis/calls/viewed.h"
#include "contract/meaning/constants.h"
#include "contract/meaning/data.h"
#include "cop_internal.h"

const Value UNKNOWN_VALUE = {.kind = VALUE_UNKNOWN};

Value integer_value(int64_t integer)
{
    return (Value){.kind = VALUE_NUMBER, .type = &INT_TYPE, .integer = (uint64_t)integer};
}

static bool is_real_value(Value value)
{
    return value.kind == VALUE_NUMBER && value.type->category == TYPE_REAL;
}

bool is_huge_value(Value value)
{
    return value.kind == VALUE_NUMBER && !value.type->is_signed && value.integer > INT64_MAX;
}

static Value truth_value(Truth truth)
{
    return truth == TRUTH_UNKNOWN ? UNKNOWN_VALUE : integer_value(truth == TRUTH_TRUE);
}

static Value negated(Value value)
{
    Truth truth = value_truth(value);
    return truth == TRUTH_UNKNOWN ? UNKNOWN_VALUE : integer_value(truth == TRUTH_FALSE);
}

static Value value_of_constant(Constant constant)
{
    static const Type *const TYPES[] = {[CONSTANT_INTEGER] = &INT_TYPE,
                                        [CONSTANT_HUGE] = &UNSIGNED_TYPE,
                                        [CONSTANT_REAL] = &DOUBLE_TYPE};
    return (Value){.kind = constant.kind ? VALUE_NUMBER : VALUE_UNKNOWN,
                   .type = TYPES[constant.kind],
                   .integer = (uint64_t)constant.integer,
                   .real = constant.real};
}

static Constant constant_from(Value value)
{
    return (Constant){.kind = !value_is_number(value) ? CONSTANT_UNKNOWN
                              : is_real_value(value)  ? CONSTANT_REAL
                              : is_huge_value(value)  ? CONSTANT_HUGE
                                                      : CONSTANT_INTEGER,
                      .integer = (int64_t)value.integer,
                      .real = value.real};
}

static Value operand(Evaluation *evaluation, const Term *term, size_t index)
{
    return evaluate(evaluation, term->operands.items[index]);
}

/* ---- Operators ------------------------------------------------------------------------------ */

static Value comparison(Value a, Operator relation, Value b)
{
    return value_is_number(a) && value_is_number(b)
               ? integer_value(!is_false(constant_from(a), relation, constant_from(b)))
               : UNKNOWN_VALUE;
}

static Value evaluate_logic(Evaluation *evaluation, const Term *term)
{
    Truth decides = term->op == OPERATOR_AND ? TRUTH_FALSE : TRUTH_TRUE;
    Truth left = value_truth(operand(evaluation, term, 0));
    Truth right = left == decides ? left : value_truth(operand(evaluation, term, 1));
    return truth_value(left == TRUTH_UNKNOWN && right != decides ? left : right);
}

/* Two pointers are known to differ if just one is NULL. */
static Value evaluate_binary(Evaluation *evaluation, const Term *term)
{
    if (term->op == OPERATOR_AND || term->op == OPERATOR_OR)
        return evaluate_logic(evaluation, term);
    Value a = operand(evaluation, term, 0), b = operand(evaluation, term, 1);
    if (term->operands.items[0]->type->category == TYPE_POINTER) {
        bool equates = term->op == OPERATOR_EQUAL || term->op == OPERATOR_NOT_EQUAL;
        return equates && (a.kind == VALUE_ZERO || b.kind == VALUE_ZERO)
                   ? comparison(negated(a), term->op, negated(b))
                   : UNKNOWN_VALUE;
    }
    if (operator_compares(term->op))
        return comparison(a, term->op, b);
    if (!value_is_number(a) || !value_is_number(b))
        return UNKNOWN_VALUE;
    return value_of_constant(
        term->type->category == TYPE_REAL
            ? (Constant){CONSTANT_REAL, 0, real_result(a.real, term->op, b.real)}
            : constant_result(constant_from(a), term->op, constant_from(b)));
}

static Value evaluate_unary(Evaluation *evaluation, const Term *term)
{
    const Type *type = term->operands.items[0]->type;
    Value *value = NEW(evaluation->scratch, Value);
    *value = operand(evaluation, term, 0);
    switch (term->op) {
    case OPERATOR_NOT: return negated(*value);
    case OPERATOR_DEREFERENCE: return value_behind(*value, term->type, integer_value(0));
    case OPERATOR_ADDRESS:
        return (Value){.kind = VALUE_ARRAY, .type = type, .items = value, .count = !type->is_array};
    default:
        return value_is_number(*value)
                   ? value_of_constant((Constant){CONSTANT_REAL, 0, -value->real})
                   : UNKNOWN_VALUE;
    }
}

/* The parser does not know the target's `long`, nor the sign of its `char`. */
static Value evaluate_cast(Evaluation *evaluation, const Term *term)
{
    const Type *type = term->type;
    Value value = operand(evaluation, term, 0);
    uint64_t most = !term->expr || is_real_value(value)                                ? UINT64_MAX
                    : type->category == TYPE_CHAR                                      ? INT8_MAX
                    : !type->native && type->bits == 64 && type->category != TYPE_REAL ? INT32_MAX
                                                                                       : UINT64_MAX;
    return value.integer > most ? UNKNOWN_VALUE : value_as(value, type);
}

/* ---- Objects -------------------------------------------------------------------------------- */

/* An array of zeros is not a NULL pointer. */
static Value as_object(Evaluation *evaluation, Value value, const Type *type)
{
    if (!type->is_array || value.kind != VALUE_ZERO)
        return value;
    size_t count = type->array_size < COP_MAX_RANK ? type->array_size : COP_MAX_RANK;
    return (Value){.kind = VALUE_ARRAY,
                   .type = type->target,
                   .items = NEW_ARRAY(evaluation->scratch, Value, count),
                   .count = count};
}

static Value evaluate_field(Evaluation *evaluation, const Term *term)
{
    Value owner = operand(evaluation, term, 0);
    if (term->is_arrow)
        owner = value_behind(owner, term->operands.items[0]->type->target, integer_value(0));
    return as_object(evaluation, value_field(evaluation->unit, owner, term->name), term->type);
}

static Value evaluate_leaf(Unit *unit, const Expr *leaf)
{
    if (leaf->kind == EXPR_NULL)
        return (Value){0};
    if (leaf->kind == EXPR_STRING)
        return (Value){.kind = VALUE_STRING, .string = leaf->name};
    return leaf->kind == EXPR_GLOBAL && !leaf->is_constant && leaf->overloads.count > 0
               ? value_of(unit, LAST(leaf->overloads)->node)
               : value_of_constant(constant_of(leaf));
}

/* A macro's steps borrow temporaries that the check in hand may be using. */
static Value evaluate_macro(Evaluation *evaluation, const Term *macro)
{
    Value value = value_of_constant(constant_of(macro->expr));
    if (value.kind != VALUE_UNKNOWN || !macro->meaning)
        return value;
    Evaluation inner = *evaluation;
    size_t count = evaluation->contract->plan->slots.count;
    inner.slots = NEW_ARRAY(evaluation->scratch, SlotValue, count + 1);
    memcpy(inner.slots, evaluation->slots, count * sizeof *inner.slots);
    inner.views = (Map){0};
    inner.is_in_macro = true;
    return evaluate_checks(&inner, &macro->steps) ? UNKNOWN_VALUE
                                                  : evaluate(&inner, macro->meaning);
}

/* The functions of a layout are followed, as a view is. Those of a clause are not. */
static Value evaluate_call(Evaluation *evaluation, const Term *call)
{
    size_t count = call->operands.count - 1;
    Value *arguments = NEW_ARRAY(evaluation->scratch, Value, count + 1);
    if (!call->is_in_layout)
        return UNKNOWN_VALUE;
    for (size_t i = 0; i < count; i++)
        arguments[i] = operand(evaluation, call, i + 1);
    return value_returned(evaluation->unit, call, arguments);
}

Value tensor_behind(Evaluation *evaluation, Value pointer)
{
    Unit *unit = evaluation->unit;
    Value tensor = value_element(pointer, 0);
    if (pointer.kind != VALUE_ARRAY || class_of(unit, pointer.type) == CLASS_TENSOR)
        return tensor;
    if (tensor.kind != VALUE_STRUCT)
        return UNKNOWN_VALUE;
    Value *seen = MAP_SLOT(evaluation->scratch, &evaluation->views, tensor.items, Value);
    if (seen->kind == VALUE_ZERO)
        *seen = value_viewed(unit, tensor);
    return *seen;
}

/* ---- Helpers -------------------------------------------------------------------------------- */

static Value hides_rank(Value dims, Value rank)
{
    Value hides = value_is_number(rank) ? integer_value(0) : UNKNOWN_VALUE;
    for (size_t i = 0; value_is_number(rank) && i < rank.integer && i < COP_MAX_RANK; i++) {
        Value dim = value_element(dims, i);
        if (dim.kind == VALUE_NUMBER && (int64_t)dim.integer == -2)
            return integer_value(1);
        hides = value_is_number(dim) ? hides : UNKNOWN_VALUE;
    }
    return hides;
}

static Value evaluate_viewed(Evaluation *evaluation, const Term *term)
{
    Unit *unit = evaluation->unit;
    Value tensor = tensor_behind(evaluation, operand(evaluation, term, 1));
    Value shape = value_field(unit, tensor, "shape");
    Value dims = value_field(unit, shape, "data"), rank = value_field(unit, shape, "size");
    switch (term->operands.items[2]->integer) {
    case COP_VIEWED_RANK_: return value_as(rank, &INT_TYPE);
    case COP_VIEWED_DIM_: return value_behind(dims, &INT_TYPE, operand(evaluation, term, 3));
    case COP_VIEWED_HIDES_RANK_: return hides_rank(dims, rank);
    case COP_VIEWED_DTYPE_: return value_field(unit, tensor, "dtype");
    case COP_VIEWED_FORMAT_: return value_field(unit, tensor, "format");
    default: return UNKNOWN_VALUE;
    }
}

/* The array that was written may have another type than the dtype says. */
static Value evaluate_datum(Evaluation *evaluation, const Term *term)
{
    Value data = operand(evaluation, term, 0), dtype = operand(evaluation, term, 1);
    if (data.kind != VALUE_ARRAY || !value_is_number(dtype) || !type_is_integer(data.type) ||
        data.type->bits != dtype_bits((int64_t)dtype.integer) ||
        !cop_set_has(data.type->is_signed ? SIGNED_DTYPES : UNSIGNED_DTYPES,
                     (uint32_t)dtype.integer))
        return UNKNOWN_VALUE;
    Value datum = value_behind(data, data.type, operand(evaluation, term, 2));
    return value_is_number(datum) ? integer_value((int64_t)datum.integer) : UNKNOWN_VALUE;
}

static Value evaluate_on_text(Evaluation *evaluation, const Term *term)
{
    const char *first = value_string(evaluation->scratch, operand(evaluation, term, 0));
    if (term->helper == HELPER_DTYPE_NAMED)
        return first ? integer_value(cop_dtype_from_name(first)) : UNKNOWN_VALUE;
    const char *second = value_string(evaluation->scratch, operand(evaluation, term, 1));
    return first && second ? integer_value(equal(first, second)) : UNKNOWN_VALUE;
}

static Value evaluate_on_integers(Evaluation *evaluation, const Term *term)
{
    Value values[4] = {{0}};
    int64_t integers[4] = {0};
    for (size_t i = 0; i < term->operands.count; i++) {
        values[i] = operand(evaluation, term, i);
        integers[i] = (int64_t)values[i].integer;
        if (!value_is_number(values[i]))
            return term->helper == HELPER_KNOWN ? integer_value(0) : UNKNOWN_VALUE;
    }
    switch (term->helper) {
    case HELPER_I32: return integer_value((int32_t)integers[0]);
    case HELPER_HUGE: return integer_value(is_huge_value(values[0]));
    case HELPER_FITS: return integer_value(1);
    case HELPER_IS: return comparison(values[0], term->op, values[1]);
    case HELPER_ORDER:
        return integer_value(cop_order_(integers[0], integers[1], integers[2], integers[3]));
    case HELPER_SAME: return integer_value(COP_SAME(integers[0], integers[1]));
    case HELPER_KNOWN: return integer_value(integers[0] >= 0);
    default: return integer_value(integers[0]);
    }
}

static Value evaluate_helper(Evaluation *evaluation, const Term *term)
{
    switch (term->helper) {
    case HELPER_SAME_TEXT:
    case HELPER_DTYPE_NAMED: return evaluate_on_text(evaluation, term);
    case HELPER_COUNT: return integer_value((int64_t)term->operands.items[0]->type->array_size);
    case HELPER_IF_DYNAMIC:
        return evaluation->limits.own->min_dim < 0 ? operand(evaluation, term, 0)
                                                   : integer_value(0);
    case HELPER_HIDES_RANK:
        return hides_rank(operand(evaluation, term, 0), operand(evaluation, term, 1));
    case HELPER_VIEWED: return evaluate_viewed(evaluation, term);
    case HELPER_DATUM: return evaluate_datum(evaluation, term);
    case HELPER_ALIGNED:
    case HELPER_VIEWED_DATA:
    case HELPER_INTS:
    case HELPER_INT_DIMS:
    case HELPER_AS_LIST: return UNKNOWN_VALUE;
    default: return evaluate_on_integers(evaluation, term);
    }
}

static Value evaluate_by_kind(Evaluation *evaluation, const Term *term)
{
    switch (term->kind) {
    case TERM_NUMBER: return integer_value(term->integer);
    case TERM_SLOT: return evaluation->slots[term->slot->index].value;
    case TERM_SIZE: {
        const cop_list_ *list = evaluation->slots[term->slot->index].list;
        return list ? integer_value(list->size) : UNKNOWN_VALUE;
    }
    case TERM_PARAM: return evaluation->arguments[term->integer];
    case TERM_LEAF: return evaluate_leaf(evaluation->unit, term->expr);
    case TERM_MACRO: return evaluate_macro(evaluation, term);
    case TERM_FIELD: return evaluate_field(evaluation, term);
    case TERM_INDEX: {
        Value array = operand(evaluation, term, 0);
        return as_object(evaluation, value_behind(array, term->type, operand(evaluation, term, 1)),
                         term->type);
    }
    case TERM_IS_SET: return truth_value(value_truth(operand(evaluation, term, 0)));
    case TERM_UNARY: return evaluate_unary(evaluation, term);
    case TERM_BINARY: return evaluate_binary(evaluation, term);
    case TERM_CHOICE: {
        Truth truth = value_truth(operand(evaluation, term, 0));
        return truth == TRUTH_UNKNOWN ? UNKNOWN_VALUE
                                      : operand(evaluation, term, truth == TRUTH_TRUE ? 1 : 2);
    }
    case TERM_CAST: return evaluate_cast(evaluation, term);
    case TERM_CALL: return evaluate_call(evaluation, term);
    default: return evaluate_helper(evaluation, term);
    }
}

/* On small integers that are not negative, C's arithmetic is exact whatever their types. */
Value evaluate(Evaluation *evaluation, const Term *term)
{
    Value value = evaluate_by_kind(evaluation, term);
    bool may_wrap = evaluation->is_in_macro && value.kind == VALUE_NUMBER &&
                    !is_real_value(value) && value.integer > INT32_MAX;
    return may_wrap ? UNKNOWN_VALUE : value;
}
