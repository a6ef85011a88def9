/* Formats error messages without stdio or floating-point code. */
#include "cop_internal.h"

/* Long enough to recognise, short enough to leave room for the limit. */
enum { MOST_NAME = 80, MOST_QUOTED = 40 };

static void put(cop_writer *line, char c)
{
    if (line->next < line->last)
        *line->next++ = c;
}

static void put_text(cop_writer *line, const char *text, size_t most)
{
    size_t i = 0;
    for (; i < most && text[i]; i++)
        put(line, text[i]);
    for (int dot = 0; text[i] && dot < 3; dot++)
        put(line, '.');
}

static void put_unsigned(cop_writer *line, uint64_t value)
{
    char digits[20];
    int count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    while (count)
        put(line, digits[--count]);
}

static void put_signed(cop_writer *line, int64_t value)
{
    if (value < 0)
        put(line, '-');
    put_unsigned(line, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

static void put_quoted(cop_writer *line, const char *text)
{
    static const char hex[] = "0123456789abcdef";
    size_t i = 0;
    put(line, '"');
    for (; i < MOST_QUOTED && text[i]; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
            put(line, text[i]);
        } else {
            put_text(line, "\\x", 2);
            put(line, hex[c >> 4]);
            put(line, hex[c & 15]);
        }
    }
    put_text(line, text[i] ? "\"..." : "\"", 4);
}

/* Nine significant digits of a large double: enough to tell it from FLT_MAX's neighbours. */
static void put_large_double(cop_writer *line, uint64_t bits)
{
    uint64_t digits = (bits & (COP_BIT(52) - 1)) | COP_BIT(52);
    unsigned exponent = 8;
    for (int twos = (int)(bits >> 52 & 0x7FF) - 1075; twos > 0; twos--) {
        if (digits >= COP_BIT(62)) {
            digits /= 10;
            exponent++;
        }
        digits *= 2;
    }
    for (; digits >= UINT64_C(9999999995); exponent++)
        digits = digits < UINT64_C(10000000000) ? 1000000000 : digits / 10;
    digits = (digits + 5) / 10;
    if (bits >> 63)
        put(line, '-');
    for (uint32_t unit = 100000000; digits; unit /= 10) {
        if (unit == 10000000)
            put(line, '.');
        put(line, (char)('0' + digits / unit));
        digits %= unit;
    }
    put_text(line, "e+", 2);
    put_unsigned(line, exponent + 1);
}

static const char *name_of(bool dtype, uint32_t value)
{
    if (value > 63)
        return NULL;
    return dtype ? cop_dtype_name((cop_dtype)value) : cop_format_name((cop_format)value);
}

static void put_enum(cop_writer *line, bool dtype, uint32_t value)
{
    const char *name = name_of(dtype, value);
    if (name)
        put_text(line, name, MOST_NAME);
    else
        put_unsigned(line, value);
}

static void put_set(cop_writer *line, bool dtype, uint64_t set)
{
    const char *separator = "one of ";
    if (set == COP_ANY) {
        put_text(line, dtype ? "any named dtype" : "any named format", MOST_NAME);
        return;
    }
    for (uint32_t value = 0; value < 64; value++) {
        if (cop_set_has(set, value) && name_of(dtype, value)) {
            put_text(line, separator, MOST_NAME);
            put_enum(line, dtype, value);
            separator = " ";
        }
    }
    if (separator[1])
        put_text(line, "none", MOST_NAME);
}

static void put_interval(cop_writer *line, int64_t min, int64_t max)
{
    put_signed(line, min);
    put_text(line, max == INT64_MAX ? " or more" : " to ", MOST_NAME);
    if (max != INT64_MAX)
        put_signed(line, max);
}

void cop_vwrite_(cop_writer *line, const char *format, va_list arguments)
{
    for (; *format; format++) {
        int64_t min;
        if (*format != '%') {
            put(line, *format);
            continue;
        }
        switch (*++format) {
        case 's': put_text(line, va_arg(arguments, const char *), MOST_NAME); break;
        case 'q': put_quoted(line, va_arg(arguments, const char *)); break;
        case 'd': put_signed(line, va_arg(arguments, int64_t)); break;
        case 'u': put_unsigned(line, va_arg(arguments, uint64_t)); break;
        case 'e': put_large_double(line, va_arg(arguments, uint64_t)); break;
        case 'D':
        case 'F': put_enum(line, *format == 'D', va_arg(arguments, uint32_t)); break;
        case 'T':
        case 'S': put_set(line, *format == 'T', va_arg(arguments, uint64_t)); break;
        default:
            min = va_arg(arguments, int64_t);
            put_interval(line, min, va_arg(arguments, int64_t));
        }
    }
    *line->next = '\0';
}

void cop_write_(cop_writer *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cop_vwrite_(line, format, arguments);
    va_end(arguments);
}
