/* Each argument is rebuilt in memory, with a value that every profile accepts in the place of each
 * part that is not certain. */
#include "analysis/kind_checks.h"

#include "analysis/viewed.h"

/* More elements than this are not rebuilt. */
enum { LONGEST_LIST = 4096 };

typedef struct {
    Unit *unit;
    Arena *scratch;
    cop_profile profile;
    size_t budget; /* of elements */
} Builder;

/* How to rebuild one class of value. */
typedef struct {
    cop_element_ element;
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

static void build_dtype(Builder *builder, Value value, void *out)
{
    (void)builder;
    *(cop_dtype *)out = value_is_number(value) ? (cop_dtype)value.integer : COP_DTYPE_FLOAT32;
}

static void build_range(Builder *builder, Value value, void *out)
{
    Value min = value_field(builder->unit, value, "min"),
          max = value_field(builder->unit, value, "max");
    *(cop_range *)out = (cop_range){value_is_number(min) ? (int64_t)min.integer : 0,
                                    value_is_number(max) ? (int64_t)max.integer : INT64_MAX};
}

static const Recipe INTEGER = {COP_ELEMENT_UINT64_, sizeof(uint64_t), build_integer};
static const Recipe REAL = {COP_ELEMENT_DOUBLE_, sizeof(double), build_real};
static const Recipe ANY = {COP_ELEMENT_ANY_, sizeof(uint64_t), build_integer};
static const Recipe DTYPE = {COP_ELEMENT_DTYPE_, sizeof(cop_dtype), build_dtype};
static const Recipe RANGE = {COP_ELEMENT_ANY_, sizeof(cop_range), build_range};

/* NULL for a NULL pointer. If there are too many elements, sets `count` to one that passes. */
static void *build_array(Builder *builder, Value array, const Recipe *recipe, uint64_t *count)
{
    if (array.kind == VALUE_ZERO)
        return NULL;
    if (*count > LONGEST_LIST || *count > builder->budget) {
        *count = 1;
        array.kind = VALUE_UNKNOWN;
        builder->profile.check_range = false;
    } else {
        builder->budget -= *count;
    }
    char *memory = arena_alloc(builder->scratch, (size_t)*count * recipe->size);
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
    *size = (size_t)count;
    return memory;
}

static void build_int_list(Builder *builder, Value value, void *out)
{
    cop_int_list *list = out;
    list->data = build_list(builder, value, &INTEGER, &list->size);
}

static void build_float_list(Builder *builder, Value value, void *out)
{
    cop_float_list *list = out;
    list->data = build_list(builder, value, &ANY, &list->size);
}

static void build_bool_list(Builder *builder, Value value, void *out)
{
    cop_bool_list *list = out;
    list->data = build_list(builder, value, &ANY, &list->size);
}

static cop_format format_of(Value value)
{
    return value_is_number(value) ? (cop_format)value.integer : COP_FORMAT_ND;
}

static void build_tensor(Builder *builder, Value value, void *out)
{
    Unit *unit = builder->unit;
    cop_tensor *tensor = out;
    bool is_own = value.kind == VALUE_STRUCT && class_of(unit, value.type) != CLASS_TENSOR;
    value = value_viewed(unit, value);
    if (is_own && class_of(unit, value.type) != CLASS_TENSOR)
        value.kind = VALUE_UNKNOWN;
    build_int_list(builder, value_field(unit, value, "shape"), &tensor->shape);
    build_int_list(builder, value_field(unit, value, "ori_shape"), &tensor->ori_shape);
    tensor->format = format_of(value_field(unit, value, "format"));
    tensor->ori_format = format_of(value_field(unit, value, "ori_format"));
    build_dtype(builder, value_field(unit, value, "dtype"), &tensor->dtype);
    tensor->range.data =
        build_list(builder, value_field(unit, value, "range"), &RANGE, &tensor->range.size);
}

static const Recipe INT_LIST = {COP_ELEMENT_INT_LIST_, sizeof(cop_int_list), build_int_list};
static const Recipe TENSOR = {COP_ELEMENT_TENSOR_, sizeof(cop_tensor), build_tensor};

static void build_int_list_list(Builder *builder, Value value, void *out)
{
    cop_int_list_list *list = out;
    list->data = build_list(builder, value, &INT_LIST, &list->size);
}

static void build_tensor_list(Builder *builder, Value value, void *out)
{
    cop_tensor_list *list = out;
    list->data = build_list(builder, value, &TENSOR, &list->size);
}

/* A pointer to what is no tensor is not known, and neither is what a view makes of zeros. */
static Value pointer_to_tensor(const Unit *unit, Value pointer)
{
    TypeClass type_class =
        pointer.kind == VALUE_ARRAY ? class_of(unit, pointer.type) : CLASS_TENSOR;
    bool is_known = type_class == CLASS_TENSOR || (type_class == CLASS_OWN_TENSOR &&
                                                   value_element(pointer, 0).kind == VALUE_STRUCT);
    return is_known ? pointer : (Value){.kind = VALUE_UNKNOWN};
}

static void build_tensor_pointer(Builder *builder, Value value, void *out)
{
    uint64_t one = 1;
    value = pointer_to_tensor(builder->unit, value);
    *(const cop_tensor **)out = build_array(builder, value, &TENSOR, &one);
}

static const Recipe *recipe_for(Fit fit)
{
    static const Recipe FLOAT_LIST = {COP_ELEMENT_FLOAT_LIST_, sizeof(cop_float_list),
                                      build_float_list};
    static const Recipe BOOL_LIST = {COP_ELEMENT_BOOL_LIST_, sizeof(cop_bool_list),
                                     build_bool_list};
    static const Recipe ROWS = {COP_ELEMENT_INT_LIST_LIST_, sizeof(cop_int_list_list),
                                build_int_list_list};
    static const Recipe TENSORS = {COP_ELEMENT_TENSOR_LIST_, sizeof(cop_tensor_list),
                                   build_tensor_list};
    static const Recipe POINTERS = {COP_ELEMENT_TENSOR_POINTER_, sizeof(void *),
                                    build_tensor_pointer};

    if (fit.pointers == 2 || (fit.pointers == 1 && fit.form == FORM_HANDLE))
        return &POINTERS;
    if (fit.form == FORM_POINTER)
        return &ANY;
    switch (fit.type_class) {
    case CLASS_INTEGER: return fit.element->bits == 64 && !fit.element->is_signed ? &INTEGER : &ANY;
    case CLASS_REAL: return fit.element->bits > 32 ? &REAL : &ANY;
    case CLASS_DTYPE: return &DTYPE;
    case CLASS_TENSOR: return &TENSOR;
    case CLASS_INT_LIST: return &INT_LIST;
    case CLASS_FLOAT_LIST: return &FLOAT_LIST;
    case CLASS_BOOL_LIST: return &BOOL_LIST;
    case CLASS_INT_LIST_LIST: return &ROWS;
    case CLASS_TENSOR_LIST: return &TENSORS;
    default: return &ANY;
    }
}

/* A pointer that was cast from another type points to values that are not known. */
static Value seen_as(const Unit *unit, Value pointer, const Type *target)
{
    if (pointer.kind == VALUE_ARRAY &&
        (pointer.type->category != target->category || pointer.type->bits != target->bits ||
         (target->category == TYPE_STRUCT &&
          class_of(unit, pointer.type) != class_of(unit, target))))
        pointer.kind = VALUE_UNKNOWN;
    return pointer;
}

static int32_t judge_string(Builder *builder, const Kind *kind, Value value)
{
    const char *string = value_string(builder->scratch, value);
    if (!string && value.kind != VALUE_ZERO)
        return 0;
    if (kind->family == FAMILY_KERNEL_NAME)
        return cop_check_kernel_name_(&builder->profile, string);
    return cop_check_value_(&builder->profile, kind->value, COP_ELEMENT_TYPE_NAME_, string);
}

static int32_t judge_array(Builder *builder, const Kind *kind, const Recipe *recipe, Value array,
                           Value length)
{
    if (!value_is_number(length) || (array.kind == VALUE_ZERO && kind->presence == PRESENCE_OPTION))
        return 0;
    uint64_t count = length.integer;
    bool is_unsigned = length.kind == VALUE_NUMBER && !length.type->is_signed;
    const void *data = build_array(builder, array, recipe, &count);
    return cop_check_array_(&builder->profile, kind->value, recipe->element, data,
                            length.integer > INT64_MAX ? length.integer : count, is_unsigned);
}

int32_t judge_kind(Unit *unit, Arena *scratch, const cop_profile *profile,
                   const ParamContract *subject, Value value, Value length)
{
    Builder builder = {unit, scratch, *profile, (size_t)LONGEST_LIST * 16};
    const Kind *kind = subject->kind;
    const Type *type = subject->type;
    Fit fit = subject->fit;
    bool is_shallow = has_unset(subject) || subject->is_nullable;
    if (kind->family == FAMILY_UNCHECKED || (is_shallow && !fit.is_counted))
        return 0;
    if (type->category == TYPE_POINTER)
        value = seen_as(unit, value, type->target);
    if (kind->family == FAMILY_KERNEL_NAME || fit.form == FORM_TYPE_NAME)
        return judge_string(&builder, kind, value);
    const Recipe *recipe = is_shallow ? &ANY : recipe_for(fit);
    if (fit.is_counted)
        return judge_array(&builder, kind, recipe, value, length);

    uint64_t one = 1;
    bool is_pointer = type->category == TYPE_POINTER || type->category == TYPE_FUNCTION;
    Value pointer = is_pointer ? value : (Value){.kind = VALUE_ARRAY, .items = &value, .count = 1};
    const void *memory = build_array(&builder, pointer, recipe, &one);
    if (fit.form == FORM_TENSOR_POINTER)
        build_tensor_pointer(&builder, pointer, (void *)&memory);
    if (fit.type_class == CLASS_TENSOR || fit.form == FORM_TENSOR_POINTER)
        return cop_check_tensor_(&builder.profile, kind->value, memory);
    return cop_check_value_(&builder.profile, kind->value, recipe->element, memory);
}

int32_t judge_partly(Unit *unit, Arena *scratch, const cop_profile *profile,
                     const ParamContract *subject, Value pointer, int64_t index)
{
    Builder builder = {unit, scratch, *profile, (size_t)LONGEST_LIST * 16};
    const Kind *kind = kind_of_each_tensor(subject);
    const cop_tensor *tensor = NULL;
    build_tensor_pointer(&builder, pointer, (void *)&tensor);
    return cop_check_partly_(&builder.profile, kind->value, index, NULL, COP_POINTER(tensor),
                             subject->unset.fields, subject->unset.front, subject->unset.back);
}
