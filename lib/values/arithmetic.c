/* Arithmetic on integers that is exact, or else stops. */
#define COP_DEFINES_OPERATIONS_
#include "../cop_internal.h"

int64_t cop_load_(const void *data, ptrdiff_t index, int form)
{
    typedef const int16_t COP_MAY_ALIAS any16;
    typedef const int32_t COP_MAY_ALIAS any32;
    typedef const int64_t COP_MAY_ALIAS any64;
    const uint16_t one = 1;
    const bool is_unsigned = (form & COP_UNSIGNED_BIT) != 0;
    int32_t narrow;
    switch (form & COP_SIZE_BITS) {
    case 0: return is_unsigned ? ((const uint8_t *)data)[index] : ((const int8_t *)data)[index];
    case 1: narrow = ((any16 *)data)[index]; return is_unsigned ? (uint16_t)narrow : narrow;
    case 2:
        narrow = ((any32 *)data)[index];
        return is_unsigned ? (int64_t)(uint32_t)narrow : narrow;
    case 3: return ((any64 *)data)[index];
    default: return ((any64 *)data)[2 * index + !*(const unsigned char *)&one];
    }
}

bool cop_multiply_(uint64_t *product, uint64_t factor)
{
    const uint64_t larger = *product > factor ? *product : factor;
    const uint64_t smaller = *product ^ factor ^ larger;
    const uint64_t low = (larger & UINT32_MAX) * (uint32_t)smaller;
    const uint64_t high = (larger >> 32) * (uint32_t)smaller + (low >> 32);
    *product = high << 32 | (uint32_t)low;
    return (smaller | high) >> 32 == 0;
}

int cop_signed_(int64_t *result, uint64_t magnitude, bool is_negative)
{
    *result = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    return magnitude > (uint64_t)INT64_MAX + is_negative ? COP_OVERFLOWS_ : 0;
}

static int multiply(int64_t *result, int64_t a, uint64_t factor, bool is_negative)
{
    return cop_multiply_(&factor, cop_magnitude(a))
               ? cop_signed_(result, factor, (a < 0) != is_negative)
               : COP_OVERFLOWS_;
}

static int shift(int64_t *result, int64_t a, int sign, int64_t count)
{
    if (count < 0 || count > 63)
        return cop_stop_with_(COP_BAD_SHIFT_, count, 0);
    if (sign == '<')
        return multiply(result, a, COP_BIT(count), false);
    *result = a < 0 ? ~(~a >> count) : a >> count;
    return 0;
}

static int divide(int64_t *result, int64_t a, int sign, int64_t b)
{
    if (b == 0)
        return COP_DIVIDES_BY_ZERO_;
    return sign == '/'
               ? cop_signed_(result, cop_magnitude(a) / cop_magnitude(b), (a < 0) != (b < 0))
               : cop_signed_(result, cop_magnitude(a) % cop_magnitude(b), a < 0);
}

int cop_compute_(int64_t *result, int64_t a, int sign, int64_t b)
{
    switch (sign) {
    case '+':
        *result = (int64_t)((uint64_t)a + (uint64_t)b);
        return (*result < a) != (b < 0) ? COP_OVERFLOWS_ : 0;
    case '-':
        *result = (int64_t)((uint64_t)a - (uint64_t)b);
        return (*result > a) != (b < 0) ? COP_OVERFLOWS_ : 0;
    case '*': return multiply(result, a, cop_magnitude(b), b < 0);
    case '<':
    case '>': return shift(result, a, sign, b);
    default: return divide(result, a, sign, b);
    }
}

int cop_outside_(int64_t index, int64_t size)
{
    return cop_stop_with_(COP_BAD_INDEX_, index, size);
}

int cop_window_(int64_t *result, int64_t size, int64_t kernel, int64_t stride, int64_t dilation)
{
    int64_t reach = 0;
    if (kernel < 1 || stride < 1 || dilation < 1)
        return cop_stop_with_(COP_BAD_WINDOW_,
                              kernel < 1   ? kernel
                              : stride < 1 ? stride
                                           : dilation,
                              0);
    if (cop_compute_(&reach, kernel - 1, '*', dilation) || reach >= size)
        return cop_stop_with_(COP_WIDE_WINDOW_, kernel, size);
    *result = (size - reach - 1) / stride + 1;
    return 0;
}
