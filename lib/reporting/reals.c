/* Writes reals into the message. */
#include "../cop_internal.h"

/* As many digits as tell floats apart, without the zeros at their end. */
static void write_digits(double real)
{
    int32_t exponent = 0, point;
    uint32_t digits;
    for (; real >= 10; exponent++)
        real /= 10;
    for (; real < 1; exponent--)
        real *= 10;
    digits = (uint32_t)(real * 1e8 + 0.5);
    if (digits >= 1000000000) {
        digits /= 10;
        exponent++;
    }
    point = exponent > -5 && exponent < 9 ? exponent : 0;
    for (int32_t place = point < 0 ? 0 : point; digits || place >= 0; place--) {
        cop_write_(place == -1 ? ".%i" : "%i", (int32_t)(place > point ? 0 : digits / 100000000));
        digits = place > point ? digits : digits % 100000000 * 10;
    }
    if (point != exponent)
        cop_write_(exponent < 0 ? "e%i" : "e+%i", exponent);
}

void cop_say_real_(double real)
{
    union {
        double real;
        uint64_t bits;
    } cast;
    const uint64_t infinity = UINT64_C(0x7FF0000000000000);
    cast.real = real;
    if (cast.bits >> 63 && (cast.bits & INT64_MAX) <= infinity)
        cop_put_('-');
    cast.bits &= INT64_MAX;
    if (cast.bits >= infinity)
        cop_write_(cast.bits == infinity ? "inf" : "nan");
    else if (cast.real > 0)
        write_digits(cast.real);
    else
        cop_put_('0');
}

/* Nine significant digits, enough to tell it from FLT_MAX's neighbours. It takes no floating-point
 * code, so that the check of a kind links none. */
void cop_say_large_(const void *bits)
{
    const uint64_t all = *(const uint64_t *)bits;
    uint64_t digits = (all & (COP_BIT(52) - 1)) | COP_BIT(52);
    int32_t exponent = 8;
    for (int twos = (int)(all >> 52 & 0x7FF) - 1075; twos > 0; twos--) {
        if (digits >= COP_BIT(62)) {
            digits /= 10;
            exponent++;
        }
        digits *= 2;
    }
    for (; digits >= UINT64_C(9999999995); exponent++)
        digits = digits < UINT64_C(10000000000) ? 1000000000 : digits / 10;
    digits = (digits + 5) / 10;
    if (all >> 63)
        cop_put_('-');
    for (uint32_t unit = 100000000; digits; unit /= 10) {
        if (unit == 10000000)
            cop_put_('.');
        cop_put_((char)('0' + digits / unit));
        digits %= unit;
    }
    cop_write_("e+%i", exponent + 1);
}
