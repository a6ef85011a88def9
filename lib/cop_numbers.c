/* Arithmetic that is exact or is a fault, and the conversions between integers and reals. */
#include "cop_internal.h"

static cop_value_ overflow(void)
{
    return cop_fail_(COP_OVERFLOWS_, 0, 0);
}

cop_value_ cop_signed_(uint64_t magnitude, bool is_negative)
{
    if (magnitude > (uint64_t)INT64_MAX + is_negative)
        return overflow();
    return cop_bits_(is_negative ? 0 - magnitude : magnitude, false);
}

static cop_value_ multiply(int64_t a, uint64_t factor, bool is_negative)
{
    if (factor && cop_magnitude(a) > UINT64_MAX / factor)
        return overflow();
    return cop_signed_(cop_magnitude(a) * factor, (a < 0) != is_negative);
}

/* In two's complement of 65 bits, which holds every int64 and every uint64. */
static cop_value_ mask(cop_value_ a, int sign, cop_value_ b)
{
    uint64_t left = (uint64_t)a.integer, right = (uint64_t)b.integer;
    uint64_t bits = sign == '&' ? left & right : sign == '|' ? left | right : left ^ right;
    int negatives = (!a.layout && a.integer < 0) + (!b.layout && b.integer < 0);
    bool is_negative = sign == '&' ? negatives == 2 : sign == '|' ? negatives > 0 : negatives == 1;
    return is_negative && bits <= INT64_MAX ? overflow() : cop_bits_(bits, !is_negative);
}

static cop_value_ shift(int64_t a, int sign, int64_t count)
{
    if (count < 0 || count > 63)
        return cop_fail_(COP_BAD_SHIFT_, count, 0);
    if (sign == '<')
        return multiply(a, COP_BIT(count), false);
    return cop_int_(a < 0 ? ~(~a >> count) : a >> count);
}

static cop_value_ divide(int64_t a, int sign, int64_t b)
{
    if (b == 0)
        return cop_fail_(COP_DIVIDES_BY_ZERO_, 0, 0);
    return sign == '/' ? cop_signed_(cop_magnitude(a) / cop_magnitude(b), (a < 0) != (b < 0))
                       : cop_signed_(cop_magnitude(a) % cop_magnitude(b), a < 0);
}

cop_value_ cop_exact_math_(cop_value_ a, int sign, cop_value_ b)
{
    int64_t x = a.integer, y = b.integer;
    if (a.state || b.state)
        return a.state ? a : b;
    if (sign == '&' || sign == '|' || sign == '^')
        return mask(a, sign, b);
    if (a.layout == COP_AS_HUGE_ || b.layout == COP_AS_HUGE_)
        return overflow();
    switch (sign) {
    case '+': return (y < 0 ? x < INT64_MIN - y : x > INT64_MAX - y) ? overflow() : cop_int_(x + y);
    case '-': return (y < 0 ? x > INT64_MAX + y : x < INT64_MIN + y) ? overflow() : cop_int_(x - y);
    case '*': return multiply(x, cop_magnitude(y), y < 0);
    case '<':
    case '>': return shift(x, sign, y);
    default: return divide(x, sign, y);
    }
}

cop_value_ cop_real_math_(cop_value_ a, int sign, cop_value_ b)
{
    if (a.state || b.state)
        return a.state ? a : b;
    switch (sign) {
    case '+': return cop_double_(a.real + b.real);
    case '-': return cop_double_(a.real - b.real);
    case '*': return cop_double_(a.real * b.real);
    default: return cop_double_(a.real / b.real);
    }
}

cop_value_ cop_to_double_(cop_value_ number)
{
    if (number.state)
        return number;
    return cop_double_(number.layout == COP_AS_HUGE_ ? (double)(uint64_t)number.integer
                                                     : (double)number.integer);
}

cop_value_ cop_truncate_(cop_value_ real)
{
    if (real.state)
        return real;
    if (real.real >= 0 && real.real < 0x1p64)
        return cop_bits_((uint64_t)real.real, true);
    return real.real < 0 && real.real >= -0x1p63 ? cop_int_((int64_t)real.real)
                                                 : cop_fail_(COP_BAD_CAST_, 0, 0);
}

cop_value_ cop_kept_(cop_value_ before, cop_value_ after)
{
    cop_value_ is_same = cop_compare_integers_(before, COP_EQUAL_, after);
    if (is_same.state)
        return is_same;
    return is_same.integer ? after : cop_fail_(COP_BAD_CAST_, 0, 0);
}
