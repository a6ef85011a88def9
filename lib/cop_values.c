/* The checks of attributes and lists. */
#include "cop_internal.h"

#define FAULT(code, ...) cop_fault_(kind, COP_ERROR_##code, index, __VA_ARGS__)

/* Reads a number of whichever type has its size, such as `unsigned long` or an enum. */
static uint64_t load64(const void *from)
{
    uint64_t value;
    for (size_t i = 0; i < sizeof value; i++)
        ((unsigned char *)&value)[i] = ((const unsigned char *)from)[i];
    return value;
}

static int32_t check_uint64(cop_kind_ kind, uint64_t value, int64_t index)
{
    if (value <= INT64_MAX)
        return 0;
    return FAULT(OUT_OF_RANGE, "value is %u, expected at most %d", value, INT64_MAX);
}

static int32_t check_int128(cop_kind_ kind, const void *value, bool is_signed, int64_t index)
{
    const uint16_t one = 1;
    size_t high_at = *(const unsigned char *)&one ? 8 : 0;
    uint64_t high = load64((const char *)value + high_at);
    uint64_t low = load64((const char *)value + (8 - high_at));
    if (low <= INT64_MAX ? high == 0 : is_signed && high == UINT64_MAX)
        return 0;
    return FAULT(OUT_OF_RANGE,
                 is_signed ? "value is %d * 2^64 + %u, expected it to fit int64"
                           : "value is %u * 2^64 + %u, expected it to fit int64",
                 high, low);
}

/* On the bits, which needs no floating-point unit and holds under -ffast-math. */
static int32_t check_double(cop_kind_ kind, uint64_t bits, int64_t index)
{
    const uint64_t float_max = UINT64_C(0x47EFFFFFE0000000);
    const uint64_t infinity = UINT64_C(0x7FF0000000000000);
    uint64_t magnitude = bits & INT64_MAX;
    if (magnitude <= float_max || magnitude >= infinity)
        return 0;
    return FAULT(OUT_OF_RANGE, "value is %e, expected -%e to %e", bits, float_max, float_max);
}

static int32_t check_dtype(const cop_profile *profile, cop_kind_ kind, cop_dtype dtype,
                           const char *name)
{
    const int64_t index = -1;
    if (cop_set_has(profile->dtypes & COP_NAMED_DTYPES, (uint32_t)dtype))
        return 0;
    if (name)
        return FAULT(TYPE, "type is %q, expected %T", name, profile->dtypes);
    return FAULT(TYPE, "type is %D, expected %T", (uint32_t)dtype, profile->dtypes);
}

/* Whether there can be `size` elements at `data`. */
static int32_t check_extent(cop_kind_ kind, const void *data, uint64_t size, int64_t index)
{
    if (size && !data)
        return FAULT(MISSING, "list has length %u and no data, expected data or length 0", size);
    if (size > PTRDIFF_MAX)
        return FAULT(OUT_OF_RANGE, "length is %u, expected 0 to %d", size, (int64_t)PTRDIFF_MAX);
    return 0;
}

static int32_t check_list(const cop_profile *profile, cop_kind_ kind, cop_element_ element,
                          const void *data, uint64_t size);

/* Checks element `at` of the array `data`; `index` is how an error names it. */
static int32_t check_element(const cop_profile *profile, cop_kind_ kind, cop_element_ element,
                             const void *data, size_t at, int64_t index)
{
#define AT(type) (((const type *)data)[at])
#define BYTES(size) ((const char *)data + at * (size))
    switch (element) {
    case COP_ELEMENT_UINT64_: return check_uint64(kind, load64(BYTES(8)), index);
    case COP_ELEMENT_INT128_: return check_int128(kind, BYTES(16), true, index);
    case COP_ELEMENT_UINT128_: return check_int128(kind, BYTES(16), false, index);
    case COP_ELEMENT_DOUBLE_: return check_double(kind, load64(BYTES(8)), index);
    case COP_ELEMENT_DTYPE_: return check_dtype(profile, kind, AT(cop_dtype), NULL);
    case COP_ELEMENT_TYPE_NAME_:
        return check_dtype(profile, kind, cop_dtype_from_name(BYTES(1)), BYTES(1));
    case COP_ELEMENT_INT_LIST_:
        return check_extent(kind, AT(cop_int_list).data, AT(cop_int_list).size, index);
    case COP_ELEMENT_FLOAT_LIST_:
        return check_extent(kind, AT(cop_float_list).data, AT(cop_float_list).size, index);
    case COP_ELEMENT_BOOL_LIST_:
        return check_extent(kind, AT(cop_bool_list).data, AT(cop_bool_list).size, index);
    case COP_ELEMENT_INT_LIST_LIST_:
        return check_list(profile, kind, COP_ELEMENT_INT_LIST_, AT(cop_int_list_list).data,
                          AT(cop_int_list_list).size);
    case COP_ELEMENT_TENSOR_LIST_:
        return check_list(profile, kind, COP_ELEMENT_TENSOR_, AT(cop_tensor_list).data,
                          AT(cop_tensor_list).size);
    case COP_ELEMENT_TENSOR_:
        return cop_check_element_tensor_(profile, kind, &AT(cop_tensor), index);
    case COP_ELEMENT_TENSOR_POINTER_:
        return cop_check_element_tensor_(profile, kind, AT(cop_tensor *const), index);
    default: return 0;
    }
#undef AT
#undef BYTES
}

static int32_t check_list(const cop_profile *profile, cop_kind_ kind, cop_element_ element,
                          const void *data, uint64_t size)
{
    const int64_t index = -1;
    bool dynamic = kind == COP_KIND_DYNAMIC_INPUT_ || kind == COP_KIND_DYNAMIC_OUTPUT_;
    int32_t code = check_extent(kind, data, size, index);
    if (dynamic && size == 0 && !profile->allow_empty_dynamic_list)
        return FAULT(MISSING, "list has length 0, expected at least 1 tensor");
    for (size_t at = 0; !code && element != COP_ELEMENT_ANY_ && at < size; at++)
        code = check_element(profile, kind, element, data, at, (int64_t)at);
    return code;
}

int32_t cop_check_value_(const cop_profile *profile, cop_kind_ kind, cop_element_ element,
                         const volatile void *value)
{
    const int64_t index = -1;
    if (value)
        return check_element(profile, kind, element, cop_unqualified(value), 0, index);
    if (element == COP_ELEMENT_TENSOR_LIST_)
        return FAULT(TYPE, "pointer is NULL, expected a list of tensors");
    return cop_check_null_(kind, index);
}

int32_t cop_check_array_(const cop_profile *profile, cop_kind_ kind, cop_element_ element,
                         const volatile void *data, uint64_t length, bool length_is_unsigned)
{
    const int64_t index = -1;
    if (length > PTRDIFF_MAX)
        return FAULT(OUT_OF_RANGE,
                     length_is_unsigned ? "length is %u, expected 0 to %d"
                                        : "length is %d, expected 0 to %d",
                     length, (int64_t)PTRDIFF_MAX);
    return check_list(profile, kind, element, cop_unqualified(data), length);
}
