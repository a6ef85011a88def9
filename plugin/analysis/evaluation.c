#include "analysis/evaluation.h"

#include "analysis/length_value.h"
#include "analysis/viewed.h"
#include "contract/sorts.h"

enum { MOST_ELEMENTS = 1 << 16, UNKNOWN_ENUMERATOR = INT32_MAX };

static const Value UNKNOWN = {.kind = VALUE_UNKNOWN};

Evaluation evaluation_of(Unit *unit, Arena *scratch, Contract *contract, const Value *arguments)
{
    Evaluation evaluation = {.context = {.unit = unit, .contract = contract},
                             .scratch = scratch,
                             .arguments = arguments,
                             .locals = NEW_ARRAY(scratch, cop_value_, contract->locals.count),
                             .positions = {-1, -1},
                             .budget = MOST_ELEMENTS};
    for (size_t i = 0; i < contract->locals.count; i++)
        evaluation.locals[i] = cop_skip_();
    return evaluation;
}

Value value_from(cop_value_ value)
{
    static const Type *const TYPES[] = {[COP_AS_INTEGER_] = &INT_TYPE,
                                        [COP_AS_HUGE_] = &UNSIGNED_TYPE,
                                        [COP_AS_REAL_] = &DOUBLE_TYPE};
    if (value.state || value.layout > COP_AS_REAL_)
        return UNKNOWN;
    return (Value){.kind = VALUE_NUMBER,
                   .type = TYPES[value.layout],
                   .integer = (uint64_t)value.integer,
                   .real = value.real};
}

/* The first reason counts. */
static Value stop_with(Evaluation *evaluation, cop_value_ reason)
{
    evaluation->stop = evaluation->stop.state ? evaluation->stop : reason;
    return UNKNOWN;
}

static Value step(Evaluation *evaluation, const Term *term)
{
    cop_value_ value = evaluate_term(evaluation, term);
    return value.state ? stop_with(evaluation, value) : value_from(value);
}

static Value followed(Evaluation *evaluation, const Expr *pointer)
{
    Value value = evaluate_c(evaluation, pointer);
    if (pointer->state_if_null != COP_FINE_ && value_truth(value) != TRUTH_TRUE)
        return stop_with(
            evaluation,
            cop_fail_(value.kind == VALUE_ZERO ? pointer->state_if_null : COP_SKIPPED_, 0, 0));
    if (pointer->first)
        step(evaluation, pointer->first);
    return value;
}

/* What a pointer leads to; or the value itself, if it is no pointer. */
static Value object_of(Evaluation *evaluation, const Expr *expr)
{
    Value value = followed(evaluation, expr);
    return expr->type->category == TYPE_POINTER
               ? value_behind(value, expr->type->target, (Value){0})
               : value;
}

static Value evaluate_index(Evaluation *evaluation, const Expr *expr)
{
    if (!expr->place) {
        Value array = followed(evaluation, expr->lhs);
        return value_behind(array, expr->type, evaluate_c(evaluation, expr->rhs));
    }
    Value place = step(evaluation, expr->place);
    const ParamContract *subject = subject_of(&evaluation->context, expr->lhs);
    Value data =
        subject && subject->fit.is_counted
            ? evaluate_c(evaluation, expr->lhs)
            : value_field(evaluation->context.unit, object_of(evaluation, expr->lhs), "data");
    return value_behind(data, expr->type, place);
}

Value evaluate_c(Evaluation *evaluation, const Expr *expr)
{
    Unit *unit = evaluation->context.unit;
    if (expr->computed)
        return step(evaluation, expr->computed);
    switch (expr->kind) {
    case EXPR_PARAM: {
        const Expr *at = subject_at(evaluation->context.contract, expr->index)->at;
        return at ? evaluate_c(evaluation, at) : evaluation->arguments[expr->index];
    }
    case EXPR_LENGTH:
        return length_value(unit,
                            subject_at(evaluation->context.contract, expr->index)->length->value,
                            evaluation->arguments);
    case EXPR_GROUP: return evaluate_c(evaluation, expr->operand);
    case EXPR_UNARY:
        return expr->op == OPERATOR_DEREFERENCE ? object_of(evaluation, expr->operand) : UNKNOWN;
    case EXPR_INDEX: return evaluate_index(evaluation, expr);
    case EXPR_FIELD: {
        Value field = value_field(unit, object_of(evaluation, expr->operand), expr->name);
        return expr->type->is_array && field.kind == VALUE_ZERO ? UNKNOWN : field;
    }
    case EXPR_CONDITIONAL: {
        Truth truth = value_truth(step(evaluation, expr->choice));
        return truth == TRUTH_UNKNOWN
                   ? UNKNOWN
                   : evaluate_c(evaluation, truth == TRUTH_TRUE ? expr->lhs : expr->rhs);
    }
    case EXPR_CAST:
        return expr->type->category == TYPE_POINTER
                   ? value_as(evaluate_c(evaluation, expr->operand), expr->type)
                   : UNKNOWN;
    case EXPR_BINARY: {
        Truth left = value_truth(evaluate_c(evaluation, expr->lhs)),
              right = value_truth(evaluate_c(evaluation, expr->rhs));
        bool is_known = (expr->op == OPERATOR_EQUAL || expr->op == OPERATOR_NOT_EQUAL) &&
                        left != TRUTH_UNKNOWN && right != TRUTH_UNKNOWN &&
                        (left == TRUTH_FALSE || right == TRUTH_FALSE);
        return is_known ? value_from(cop_int_((left == right) == (expr->op == OPERATOR_EQUAL)))
                        : UNKNOWN;
    }
    case EXPR_MACRO:
    case EXPR_NUMBER:
        if (expr->type->category != TYPE_POINTER)
            return value_from(constant_of(expr));
        return expr->is_call || !expr->can_be_expanded
                   ? UNKNOWN
                   : length_value(unit, expr->expansion, evaluation->arguments);
    case EXPR_GLOBAL:
    case EXPR_NULL:
    case EXPR_STRING: return length_value(unit, expr, evaluation->arguments);
    default: return UNKNOWN;
    }
}

static cop_value_ integer_from(Value value)
{
    return value_is_number(value)
               ? cop_bits_(value.integer,
                           value.type && value.kind == VALUE_NUMBER && !value.type->is_signed)
               : cop_skip_();
}

static bool can_afford(Evaluation *evaluation, Value size)
{
    if (!value_is_number(size) || size.integer > evaluation->budget)
        return false;
    evaluation->budget -= (size_t)size.integer;
    return true;
}

/* A dim that is not known is dynamic, and so is a rank. */
static cop_int_list shape_from(Evaluation *evaluation, Value shape)
{
    static const int64_t ANY_RANK[] = {-2};
    Value data = value_field(evaluation->context.unit, shape, "data"),
          size = value_field(evaluation->context.unit, shape, "size");
    if (data.kind == VALUE_ZERO)
        return (cop_int_list){NULL, 0};
    if (!can_afford(evaluation, size))
        return (cop_int_list){ANY_RANK, 1};
    int64_t *dims = NEW_ARRAY(evaluation->scratch, int64_t, size.integer + 1);
    for (size_t i = 0; i < size.integer; i++) {
        Value dim =
            data.kind == VALUE_ARRAY && data.type->bits == 64 ? value_element(data, i) : UNKNOWN;
        dims[i] = value_is_number(dim) ? (int64_t)dim.integer : -1;
    }
    return (cop_int_list){dims, (size_t)size.integer};
}

static int enumerator_from(const Evaluation *evaluation, Value tensor, const char *field)
{
    Value value = value_field(evaluation->context.unit, tensor, field);
    return value_is_number(value) ? (int)value.integer : UNKNOWN_ENUMERATOR;
}

static cop_tensor tensor_from(Evaluation *evaluation, Value tensor)
{
    Unit *unit = evaluation->context.unit;
    tensor = value_viewed(unit, tensor);
    if (tensor.kind != VALUE_STRUCT || class_of(unit, tensor.type) != CLASS_TENSOR)
        tensor = UNKNOWN;
    return (cop_tensor){.shape = shape_from(evaluation, value_field(unit, tensor, "shape")),
                        .ori_shape = shape_from(evaluation, value_field(unit, tensor, "ori_shape")),
                        .format = (cop_format)enumerator_from(evaluation, tensor, "format"),
                        .ori_format = (cop_format)enumerator_from(evaluation, tensor, "ori_format"),
                        .dtype = (cop_dtype)enumerator_from(evaluation, tensor, "dtype")};
}

static cop_value_ integers_from(Evaluation *evaluation, Value data, const Type *element,
                                size_t count)
{
    int64_t *items = NEW_ARRAY(evaluation->scratch, int64_t, count + 1);
    cop_value_ list = cop_sized_(COP_INT64S(items), cop_int_((int64_t)count));
    for (size_t i = 0; i < count; i++) {
        cop_value_ item = integer_from(
            value_as(value_behind(data, element, value_from(cop_int_((int64_t)i))), element));
        if (item.layout == COP_AS_HUGE_ || (item.state && i >= COP_MAX_RANK))
            return cop_skip_();
        list.extra |= item.state ? (int64_t)1 << i : 0;
        items[i] = item.integer;
    }
    return list;
}

static cop_value_ evaluate_list(Evaluation *evaluation, const Term *term)
{
    Unit *unit = evaluation->context.unit;
    const Type *element = element_type(&evaluation->context, term->expr);
    bool is_pointer = term->access == ACCESS_ELEMENTS;
    Value whole =
        is_pointer ? evaluate_c(evaluation, term->expr) : object_of(evaluation, term->expr);
    Value data = is_pointer ? whole : value_field(unit, whole, "data");
    Value size = is_pointer ? value_from(evaluate_term(evaluation, term->operands.items[0]))
                            : value_field(unit, whole, "size");
    const ParamContract *subject = subject_of(&evaluation->context, term->expr);
    bool may_be_absent =
        is_pointer && subject->kind->presence == PRESENCE_OPTION && value_truth(data) != TRUTH_TRUE;
    if (may_be_absent || !can_afford(evaluation, size) ||
        (data.kind == VALUE_ZERO && size.integer > 0))
        return cop_skip_();
    if (type_is_integer(element))
        return integers_from(evaluation, data, element, (size_t)size.integer);

    /* Of other elements, only concat reads any through the list. */
    cop_tensor *tensors = NEW_ARRAY(evaluation->scratch, cop_tensor, size.integer + 1);
    for (size_t i = 0; i < size.integer; i++) {
        Value item = value_element(data, i);
        tensors[i] = tensor_from(evaluation,
                                 element->category == TYPE_POINTER ? value_element(item, 0) : item);
    }
    return cop_sized_(COP_ELEMENTS(OBJECTS, tensors), cop_int_((int64_t)size.integer));
}

static cop_value_ evaluate_access(Evaluation *evaluation, const Term *term)
{
    if (term->access == ACCESS_LIST || term->access == ACCESS_ELEMENTS)
        return evaluate_list(evaluation, term);
    if (term->access == ACCESS_TENSOR) {
        cop_tensor *tensor = NEW(evaluation->scratch, cop_tensor);
        *tensor = tensor_from(evaluation, object_of(evaluation, term->expr));
        return COP_POINTER(tensor);
    }
    if (term->access == ACCESS_TEXT) {
        const char *text = value_string(evaluation->scratch, followed(evaluation, term->expr));
        return text ? COP_TEXT(text) : cop_skip_();
    }
    Value value = evaluate_c(evaluation, term->expr);
    switch (term->access) {
    case ACCESS_INTEGER: return integer_from(value);
    case ACCESS_REAL:
        return value_is_number(value) && term->expr->type->category == TYPE_REAL
                   ? cop_double_(value.real)
                   : cop_skip_();
    case ACCESS_IS_SET:
        return value_truth(value) == TRUTH_UNKNOWN ? cop_skip_()
                                                   : cop_int_(value_truth(value) == TRUTH_TRUE);
    default: return cop_int_(1);
    }
}

static cop_value_ evaluate_source(Evaluation *evaluation, const Term *term)
{
    cop_value_ outer = evaluation->stop;
    evaluation->stop = cop_int_(0);
    cop_value_ value = evaluate_access(evaluation, term);
    value = evaluation->stop.state ? evaluation->stop : value;
    evaluation->stop = outer;
    return value;
}

/* The parser does not know the target's `long`, nor the sign of its `char`. */
static cop_value_ evaluate_wrap(const Term *term, cop_value_ whole)
{
    const Type *type = term->expr->type;
    if (whole.state)
        return whole;
    uint64_t most = type->category == TYPE_CHAR         ? INT8_MAX
                    : !type->native && type->bits == 64 ? INT32_MAX
                                                        : UINT64_MAX;
    if ((uint64_t)whole.integer > most)
        return cop_skip_();
    cop_value_ wrapped = integer_from(value_as(value_from(whole), type));
    return term->must_fit ? cop_kept_(whole, wrapped) : wrapped;
}

static cop_value_ evaluate_call(Evaluation *evaluation, const Term *term)
{
    cop_value_ values[MOST_OPERANDS] = {{0}};
    for (size_t i = 0; i < term->operands.count; i++)
        values[i] = evaluate_term(evaluation, term->operands.items[i]);
    if (term->view && term->view->type->category == TYPE_POINTER)
        return cop_skip_();
    Calling calling = operation_calling(term->operation);
    bool continues = (term->operation == OPERATION_append || term->operation == OPERATION_extend) &&
                     !values[0].state && values[0].integer > 0;
    cop_buffer_ *buffer = calling == TAKES_BUFFER || calling == TAKES_TENSORS
                              ? NEW(evaluation->scratch, cop_buffer_)
                              : NULL;
    if (continues && buffer)
        values[0] = cop_extend_(buffer, cop_no_items_(), values[0]);
    cop_value_ result =
        operation_apply(term->operation, term->sign, buffer, values, term->operands.count);
    bool reads_enumerator = term->operation == OPERATION_dtype ||
                            term->operation == OPERATION_format ||
                            term->operation == OPERATION_ori_format;
    return reads_enumerator && result.integer == UNKNOWN_ENUMERATOR ? cop_skip_() : result;
}

cop_value_ evaluate_term(Evaluation *evaluation, const Term *term)
{
    switch (term->kind) {
    case TERM_CONSTANT: return cop_int_(term->integer);
    case TERM_LOCAL: return evaluation->locals[term->local->index];
    case TERM_POSITION: return cop_int_(evaluation->positions[term->integer]);
    case TERM_SOURCE: return evaluate_source(evaluation, term);
    case TERM_CALL: return evaluate_call(evaluation, term);
    case TERM_VIEW:
        return term->view->type->category == TYPE_POINTER
                   ? cop_skip_()
                   : evaluate_term(evaluation, term->operands.items[0]);
    default: break;
    }
    cop_value_ first = evaluate_term(evaluation, term->operands.items[0]);
    if (term->kind == TERM_WRAP)
        return evaluate_wrap(term, first);
    if (first.state || (term->kind != TERM_IF && (first.integer != 0) == (term->kind == TERM_OR)))
        return first;
    return evaluate_term(evaluation,
                         term->operands.items[term->kind == TERM_IF && !first.integer ? 2 : 1]);
}
