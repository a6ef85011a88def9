/* Each argument is rebuilt in memory, with a value that every profile accepts in the place of each
 * part that is not certain. */
#include "analysis/calls/kind_checks.h"

#include "cop_internal.h"

/* More elements than this are not rebuilt. */
enum { LONGEST_LIST = 4096 };

typedef struct {
    Evaluation *evaluation;
    Unit *unit;
    const ParamContract *subject;
    cop_profile profile;
} Builder;

/* How to rebuild one class of value. */
typedef struct {
    size_t size;
    void (*build)(Builder *builder, Value value, void *out);
} Recipe;

/* Zero passes as a number, as a dim, and as a factor of a total size. */
static void build_integer(Builder *builder, Value value, void *out)
{
    (void)builder;
    *(uint64_t *)out = value_is_number(value) ? value.integer : 0;
}

static void build_real(Builder *builder, Value value, void *out)
{
    (void)builder;
    *(double *)out = value_is_number(value) ? value.real : 0;
}

static void build_range(Builder *builder, Value value, void *out)
{
    Value min = value_field(builder->unit, value, "min"),
          max = value_field(builder->unit, value, "max");
    *(cop_range *)out = (cop_range){value_is_number(min) ? (int64_t)min.integer : 0,
                                    value_is_number(max) ? (int64_t)max.integer : INT64_MAX};
}

static const Recipe INTEGER = {sizeof(uint64_t), build_integer};
static const Recipe REAL = {sizeof(double), build_real};
static const Recipe RANGE = {sizeof(cop_range), build_range};

/* NULL for a NULL pointer. If there are too many elements, sets `count` to one that passes. */
static void *build_array(Builder *builder, Value array, const Recipe *recipe, uint64_t *count)
{
    if (array.kind == VALUE_ZERO)
        return NULL;
    if (*count > LONGEST_LIST || *count > builder->evaluation->budget) {
        *count = 1;
        array.kind = VALUE_UNKNOWN;
        builder->profile.check_range = false;
    } else {
        builder->evaluation->budget -= *count;
    }
    char *memory = arena_alloc(builder->evaluation->scratch, (size_t)*count * recipe->size);
    for (size_t i = 0; i < *count; i++)
        recipe->build(builder, value_element(array, i), memory + i * recipe->size);
    return memory;
}

static const void *build_list(Builder *builder, Value list, const Recipe *recipe, size_t *size)
{
    Value data = value_field(builder->unit, list, "data"),
          given = value_field(builder->unit, list, "size");
    uint64_t count = given.integer;
    if (!value_is_number(given)) {
        count = data.kind != VALUE_ZERO;
        data.kind = count ? VALUE_UNKNOWN : VALUE_ZERO;
        builder->profile.check_range = false;
        builder->profile.allow_empty_dynamic_list = true;
    }
    if (data.kind == VALUE_ARRAY && recipe == &INTEGER && data.type->bits != 64)
        data.kind = VALUE_UNKNOWN;
    const void *memory = build_array(builder, data, recipe, &count);

    /* The runtime reads no dim and no range of a list so long. */
    *size =
        (size_t)(value_is_number(given) && given.integer > LONGEST_LIST ? given.integer : count);
    return memory;
}

static void build_int_list(Builder *builder, Value value, void *out)
{
    cop_int_list *list = out;
    list->data = build_list(builder, value, &INTEGER, &list->size);
}

static cop_format format_of(Value value)
{
    return value_is_number(value) ? (cop_format)value.integer : COP_FORMAT_ND;
}

static void build_tensor(Builder *builder, Value value, void *out)
{
    Unit *unit = builder->unit;
    cop_tensor *tensor = out;
    Value dtype = value_field(unit, value, "dtype");
    build_int_list(builder, value_field(unit, value, "shape"), &tensor->shape);
    build_int_list(builder, value_field(unit, value, "ori_shape"), &tensor->ori_shape);
    tensor->format = format_of(value_field(unit, value, "format"));
    tensor->ori_format = format_of(value_field(unit, value, "ori_format"));
    tensor->dtype = value_is_number(dtype) ? (cop_dtype)dtype.integer : COP_DTYPE_FLOAT32;
    tensor->range.data =
        build_list(builder, value_field(unit, value, "range"), &RANGE, &tensor->range.size);
}

static const Recipe INT_LIST = {sizeof(cop_int_list), build_int_list};
static const Recipe TENSOR = {sizeof(cop_tensor), build_tensor};

/* A pointer that was cast from another type points to values that are not known. */
static Value seen_as(const Builder *builder, Value pointer, const Type *target)
{
    if (pointer.kind == VALUE_ARRAY &&
        (pointer.type->category != target->category || pointer.type->bits != target->bits ||
         (target->category == TYPE_STRUCT &&
          class_of(builder->unit, pointer.type) != class_of(builder->unit, target))))
        pointer.kind = VALUE_UNKNOWN;
    return pointer;
}

static int judge_extent(Value data, Value length)
{
    return value_is_number(length)
               ? cop_check_extent_(data.kind == VALUE_ZERO ? NULL : "", (int64_t)length.integer,
                                   is_huge_value(length))
               : 0;
}

static int judge_emptiness(const Builder *builder, Value length)
{
    if (value_truth(length) != TRUTH_FALSE || builder->profile.allow_empty_dynamic_list)
        return 0;
    cop_unmet_(COP_EMPTY_LIST_WORDS_);
    return COP_FAULT_(MISSING);
}

/* So many values of a type; or with a length of -1, one that is no element. */
static int judge_values(Builder *builder, const Type *type, Value data, Value length)
{
    bool is_single = (int64_t)length.integer == -1;
    uint64_t count = is_single ? 1 : length.integer;
    TypeClass type_class = class_of(builder->unit, type);
    const Recipe *recipe = type_class == CLASS_TENSOR     ? &TENSOR
                           : type_class == CLASS_INT_LIST ? &INT_LIST
                           : type_class == CLASS_REAL     ? &REAL
                                                          : &INTEGER;
    if (!value_is_number(length))
        return 0;
    const void *values = build_array(builder, seen_as(builder, data, type), recipe, &count);
    ptrdiff_t size = is_single ? -1 : (ptrdiff_t)count;
    switch (type_class) {
    case CLASS_TENSOR: {
        int fault = judge_emptiness(builder, length);
        return fault ? fault : cop_check_tensors_(&builder->profile, values, size);
    }
    case CLASS_INT_LIST: return cop_check_rows_(values, size);
    case CLASS_REAL: return type->bits > 32 ? cop_check_doubles_(values, size) : 0;
    case CLASS_INTEGER:
        return type->bits == 64 && !type->is_signed
                   ? cop_check_integers_(values, size, COP_INT64S | COP_UNSIGNED_BIT)
                   : 0;
    default: return 0;
    }
}

static int judge_list(Builder *builder, Value list)
{
    Unit *unit = builder->unit;
    Fit fit = builder->subject->fit;
    Value data = value_field(unit, list, "data"), size = value_field(unit, list, "size");
    int fault = judge_extent(data, size);
    if (fault || (fit.type_class != CLASS_TENSOR_LIST && fit.type_class != CLASS_INT_LIST_LIST))
        return fault;
    return judge_values(builder, field_named(unit, fit.element, "data")->type->target, data, size);
}

static int judge_tensor(Builder *builder, Value pointer)
{
    Unset unset = builder->subject->unset;
    cop_tensor tensor = {0};
    build_tensor(builder, tensor_behind(builder->evaluation, pointer), &tensor);
    return cop_check_partly_(&builder->profile, NULL, pointer.kind == VALUE_ZERO ? NULL : &tensor,
                             unset.fields, unset.front, unset.back);
}

static int judge_null(const Builder *builder)
{
    const ParamContract *subject = builder->subject;
    if (subject->fit.form == FORM_IDENTIFIER)
        return cop_check_kernel_name_(&builder->profile, NULL);
    if (subject->fit.form != FORM_TENSOR_LIST_POINTER)
        return subject->kind->presence == PRESENCE_OPTION ? 0 : COP_IS_NULL_;
    cop_unmet_(COP_NULL_LIST_WORDS_);
    return COP_FAULT_(TYPE);
}

static int judge_kind(Builder *builder, Value value)
{
    Fit fit = builder->subject->fit;
    if (fit.pointers > 0 && value.kind == VALUE_ZERO)
        return judge_null(builder);
    const char *text = value_string(builder->evaluation->scratch, value);
    Value pointer =
        fit.pointers > 0
            ? seen_as(builder, value, fit.element)
            : (Value){.kind = VALUE_ARRAY, .type = fit.element, .items = &value, .count = 1};
    Value object = value_element(pointer, 0);
    switch (fit.form) {
    case FORM_VALUE:
    case FORM_POINTER:
    case FORM_FUNCTION: return 0;
    case FORM_IDENTIFIER: return text ? cop_check_kernel_name_(&builder->profile, text) : 0;
    case FORM_TYPE_NAME: return text ? cop_check_type_name_(&builder->profile, text) : 0;
    case FORM_TENSOR: return judge_tensor(builder, pointer);
    case FORM_DTYPE:
    case FORM_DTYPE_POINTER:
        return value_is_number(object)
                   ? cop_check_type_(&builder->profile, (uint32_t)object.integer)
                   : 0;
    default:
        return class_is_list(fit.type_class)
                   ? judge_list(builder, object)
                   : judge_values(builder, fit.element, pointer, integer_value(-1));
    }
}

static int judge_dims(Builder *builder, const Type *type, const Value *operands)
{
    Unset unset = builder->subject->unset;
    Value rank = operands[1];
    int64_t dims[COP_MAX_RANK] = {0};
    if (!value_is_number(rank))
        return 0;
    for (int64_t i = 0; i < COP_MAX_RANK; i++)
        build_integer(builder, value_behind(operands[0], type, integer_value(i)), &dims[i]);
    return cop_check_some_dims_(
        &builder->profile, operands[0].kind == VALUE_ZERO ? NULL : dims, (ptrdiff_t)rank.integer,
        COP_INT64S | (type->is_signed ? 0 : COP_UNSIGNED_BIT) | COP_HOLDS_(operands[2].integer),
        unset.fields, unset.front, unset.back);
}

int judge_own_check(Evaluation *evaluation, const GuardCheck *check)
{
    const ParamContract *subject = subject_at(evaluation->contract, check->subject);
    bool is_own = subject->fit.type_class == CLASS_OWN_TENSOR;
    Builder builder = {evaluation, evaluation->unit, subject,
                       is_own ? *evaluation->limits.own : *evaluation->limits.usual};
    Value operands[3] = {{0}};
    for (size_t i = 0; i < check->operands.count; i++)
        operands[i] = evaluate(evaluation, check->operands.items[i]);
    const Type *target = check->operands.items[0]->type->target;
    uint32_t enumerator = (uint32_t)operands[0].integer;
    switch (check->own) {
    case OWN_KIND: return judge_kind(&builder, operands[0]);
    case OWN_POINTER: return operands[0].kind == VALUE_ZERO ? COP_IS_NULL_ : 0;
    case OWN_EXTENT:
        if (subject->fit.is_counted && !subject->at && value_is_number(operands[1]))
            evaluation->lengths[check->subject] = (int64_t)operands[1].integer;
        return judge_extent(operands[0], operands[1]);
    case OWN_NOT_EMPTY: return judge_emptiness(&builder, operands[0]);
    case OWN_ELEMENTS: return judge_values(&builder, target, operands[0], operands[1]);
    case OWN_TENSOR: return judge_tensor(&builder, seen_as(&builder, operands[0], target));
    case OWN_DIMS: return judge_dims(&builder, target, operands);
    case OWN_DTYPE:
        evaluation->slots[check->slot->index].value = operands[0];
        return value_is_number(operands[0]) ? cop_check_dtype_(&builder.profile, enumerator) : 0;
    default:
        return value_is_number(operands[0]) ? cop_check_format_(&builder.profile, enumerator) : 0;
    }
}
