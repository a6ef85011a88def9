/* Writes values into the message, without stdio, floating point or a division of 64 bits. */
#include "../cop_internal.h"

/* Long enough to recognise, short enough to leave room for the limit. */
enum { MOST_NAME = 80, MOST_QUOTED = 40, MOST_ITEMS = 12 };

void cop_write_from_(unsigned offset, unsigned limit)
{
    cop_state *state = cop_state_();
    state->used = offset;
    state->limit = limit;
}

void cop_put_(char c)
{
    cop_state *state = cop_state_();
    const unsigned used = *(volatile unsigned *)&state->used;
    if (used < state->limit && used < sizeof state->error.message - 1) {
        state->error.message[used] = c;
        state->error.message[used + 1] = '\0';
        state->used = used + 1;
    }
}

static void put_text(const char *text)
{
    size_t i = 0;
    for (; i < MOST_NAME && text[i]; i++)
        cop_put_(text[i]);
    for (int dot = 0; text[i] && dot < 3; dot++)
        cop_put_('.');
}

/* Doubles the decimal digits once for each bit. */
static void put_integer(int64_t value, bool is_unsigned)
{
    uint64_t bits = is_unsigned ? (uint64_t)value : cop_magnitude(value);
    unsigned char digits[20];
    int count = 1;
    digits[0] = 0;
    for (int left = 64; left > 0; left--, bits <<= 1) {
        int carry = (int)(bits >> 63);
        for (int i = 0; i < count; i++) {
            int digit = 2 * digits[i] + carry;
            carry = digit > 9;
            digits[i] = (unsigned char)(digit - 10 * carry);
        }
        if (carry)
            digits[count++] = 1;
    }
    if (!is_unsigned && value < 0)
        cop_put_('-');
    while (count > 0)
        cop_put_((char)('0' + digits[--count]));
}

static const char *name_of(bool is_dtype, uint32_t value)
{
    if (value > 63)
        return NULL;
    return is_dtype ? cop_dtype_name((cop_dtype)value) : cop_format_name((cop_format)value);
}

/* Takes the arguments of one directive, and shows them if they are known. */
static void put_value(char directive, bool is_known, va_list *arguments)
{
    const char *text = NULL;
    int64_t number = 0;
    bool is_unsigned = directive == 'u';
    if (directive == 'p') {
        cop_sayer_ say = va_arg(*arguments, cop_sayer_);
        const void *value = va_arg(*arguments, const void *);
        is_known ? say(value) : cop_put_('?');
        return;
    }
    if (directive == 'r') {
        void (*say)(double) = va_arg(*arguments, void (*)(double));
        double real = va_arg(*arguments, double);
        is_known ? say(real) : cop_put_('?');
        return;
    }
    if (directive == 's')
        text = va_arg(*arguments, const char *);
    else if (directive == 'd' || directive == 'u' || directive == 'w')
        number = va_arg(*arguments, int64_t);
    else
        number = va_arg(*arguments, int32_t);
    if (directive == 'w')
        is_unsigned = va_arg(*arguments, int) != 0;
    if (directive == 'D' || directive == 'F')
        text = name_of(directive == 'D', (uint32_t)number);
    if (!is_known || text)
        put_text(is_known ? text : "?");
    else
        put_integer(number, is_unsigned);
}

void cop_vwrite_(const char *words, va_list arguments)
{
    bool is_known = true;
    va_list rest;
    va_copy(rest, arguments);
    for (; *words; words++) {
        const bool is_plain = *words != '%' || words[1] == '%';
        words += *words == '%';
        if (is_plain) {
            cop_put_(*words);
        } else if (*words == '?') {
            is_known = va_arg(rest, int) != 0;
        } else {
            put_value(*words, is_known, &rest);
            is_known = true;
        }
    }
    va_end(rest);
}

void cop_write_(const char *words, ...)
{
    va_list arguments;
    va_start(arguments, words);
    cop_vwrite_(words, arguments);
    va_end(arguments);
}

void cop_say_text_(const void *text)
{
    static const char hex[] = "0123456789abcdef";
    const unsigned char *bytes = (const unsigned char *)text;
    size_t i = 0;
    cop_put_('"');
    for (; i < MOST_QUOTED && bytes[i]; i++) {
        unsigned char c = bytes[i];
        if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
            cop_put_((char)c);
        } else {
            put_text("\\x");
            cop_put_(hex[c >> 4]);
            cop_put_(hex[c & 15]);
        }
    }
    put_text(bytes[i] ? "\"..." : "\"");
}

void cop_say_list_(const void *list)
{
    const cop_list_ *items = (const cop_list_ *)list;
    cop_put_('[');
    for (ptrdiff_t i = 0; i < items->size && i < MOST_ITEMS; i++) {
        int64_t item = 0;
        int is_known = items->get(items, i, &item);
        cop_write_(i > 0 ? ", %?%d" : "%?%d", is_known, item);
    }
    put_text(items->size > MOST_ITEMS ? ", ...]" : "]");
}

static void put_set(bool is_dtype, uint64_t set)
{
    const char *separator = "one of ";
    if (set == COP_ANY) {
        put_text(is_dtype ? "any named dtype" : "any named format");
        return;
    }
    for (uint32_t value = 0; value < 64; value++, set >>= 1) {
        if (set & 1 && name_of(is_dtype, value)) {
            put_text(separator);
            put_text(name_of(is_dtype, value));
            separator = " ";
        }
    }
    if (separator[1])
        put_text("none");
}

void cop_say_dtypes_(const void *set)
{
    put_set(true, *(const uint64_t *)set);
}

void cop_say_formats_(const void *set)
{
    put_set(false, *(const uint64_t *)set);
}

void cop_say_range_(const void *ends)
{
    const int64_t *both = (const int64_t *)ends;
    cop_write_(both[1] == INT64_MAX ? "%d or more" : "%d to %d", both[0], both[1]);
}
