/* The checks of attributes and lists. */
#include "../checker.h"

/* Makes a fault one of an element, unless it is of a single value. */
static int of_element(int fault, ptrdiff_t index, ptrdiff_t count)
{
    if (fault && count >= 0)
        cop_blame_(index);
    return fault;
}

static int check_integer(const void *data, ptrdiff_t index, int form)
{
    const uint16_t one = 1;
    const int is_unsigned = form & COP_UNSIGNED_BIT;
    const int64_t low = cop_load_(data, index, form);
    int64_t high;
    if ((form & COP_SIZE_BITS) == COP_INT64S)
        return low >= 0 || !is_unsigned
                   ? 0
                   : FAULT(OUT_OF_RANGE, "value is %u, expected at most %d", low, INT64_MAX);
    high = cop_load_(data, 2 * index + *(const unsigned char *)&one, COP_INT64S);
    if (low >= 0 ? high == 0 : !is_unsigned && high == -1)
        return 0;
    return FAULT(OUT_OF_RANGE, "value is %w * 2^64 + %u, expected it to fit int64", high,
                 is_unsigned, low);
}

int CHECK(integers)(const volatile void *data, ptrdiff_t count, int form)
{
    int fault = 0;
    for (ptrdiff_t i = 0; !fault && i < (count < 0 ? 1 : count); i++)
        fault = of_element(check_integer(cop_unqualified(data), i, form), i, count);
    return fault;
}

/* On the bits, which needs no floating-point unit and holds under -ffast-math. */
static int check_double(uint64_t bits)
{
    const uint64_t float_max = UINT64_C(0x47EFFFFFE0000000);
    const uint64_t infinity = UINT64_C(0x7FF0000000000000);
    const uint64_t magnitude = bits & INT64_MAX;
    if (magnitude <= float_max || magnitude >= infinity)
        return 0;
    return FAULT(OUT_OF_RANGE, "value is %p, expected -3.40282347e+38 to 3.40282347e+38",
                 cop_say_large_, (const void *)&bits);
}

int CHECK(doubles)(const volatile void *data, ptrdiff_t count)
{
    int fault = 0;
    for (ptrdiff_t i = 0; !fault && i < (count < 0 ? 1 : count); i++)
        fault = of_element(check_double((uint64_t)cop_load_(cop_unqualified(data), i, COP_INT64S)),
                           i, count);
    return fault;
}

int CHECK(type)(const cop_profile *profile, uint32_t dtype)
{
    if (cop_set_has(profile->dtypes & COP_NAMED_DTYPES, dtype))
        return 0;
    return FAULT(TYPE, "type is %D, expected %p", (int32_t)dtype, cop_say_dtypes_,
                 (const void *)&profile->dtypes);
}

int CHECK(type_name)(const cop_profile *profile, const volatile void *name)
{
    const char *text = (const char *)cop_unqualified(name);
    if (cop_set_has(profile->dtypes & COP_NAMED_DTYPES, (uint32_t)cop_dtype_from_name(text)))
        return 0;
    return FAULT(TYPE, "type is %p, expected %p", cop_say_text_, (const void *)text,
                 cop_say_dtypes_, (const void *)&profile->dtypes);
}

int CHECK(extent)(const volatile void *data, int64_t length, bool is_unsigned)
{
    if ((uint64_t)length > PTRDIFF_MAX)
        return FAULT(OUT_OF_RANGE, "length is %w, expected 0 to %d", length, (int)is_unsigned,
                     (int64_t)PTRDIFF_MAX);
    if (length && !data)
        return FAULT(MISSING, "list has length %d and no data, expected data or length 0", length);
    return 0;
}

int CHECK(rows)(const volatile void *rows, ptrdiff_t count)
{
    const cop_int_list *row = (const cop_int_list *)cop_unqualified(rows);
    int fault = 0;
    for (ptrdiff_t i = 0; !fault && i < count; i++)
        fault = of_element(CHECK(extent)(row[i].data, (int64_t)row[i].size, true), i, count);
    return fault;
}
