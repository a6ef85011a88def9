/* The message of a clause that does not hold. */
#include "cop_internal.h"

/* Each takes the fault's `integer` and `extra`. */
static const char *const reasons[] = {
    [COP_FOLLOWS_NULL_] = "it follows a NULL pointer",
    [COP_OVERFLOWS_] = "a value is outside int64",
    [COP_DIVIDES_BY_ZERO_] = "it divides by zero",
    [COP_BAD_SHIFT_] = "it shifts by %d",
    [COP_BAD_CAST_] = "a real does not fit its cast",
    [COP_BAD_INDEX_] = "index %d is outside a list of %d",
    [COP_BAD_AXIS_] = "axis %d is outside rank %d",
    [COP_REPEATED_AXIS_] = "axis %d is repeated",
    [COP_BAD_AXIS_COUNT_] = "there are %d axes for rank %d",
    [COP_TOO_MANY_DIMS_] = ("a list has more than " COP_STRING_OF(COP_MAX_RANK) " dims"),
    [COP_NO_BROADCAST_] = "dims %d and %d do not broadcast",
    [COP_NO_TENSORS_] = "there are no tensors to join",
    [COP_RANKS_DIFFER_] = "ranks %d and %d cannot be joined",
    [COP_DIMS_DIFFER_] = "dims %d and %d differ, off the axis",
    [COP_BAD_WINDOW_] = "a kernel, stride or dilation is %d, expected at least 1",
    [COP_WIDE_WINDOW_] = "the window of a kernel of %d does not fit in %d",
};

enum { MOST_ITEMS = 12, REASON_ROOM = 80 };

/* As many digits as tell floats apart, without the zeros at their end. */
static void write_digits(cop_writer *line, double real)
{
    int exponent = 0, point;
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
    for (int place = point < 0 ? 0 : point; digits || place >= 0; place--) {
        cop_write_(line, place == -1 ? ".%u" : "%u",
                   (uint64_t)(place > point ? 0 : digits / 100000000));
        digits = place > point ? digits : digits % 100000000 * 10;
    }
    if (point != exponent)
        cop_write_(line, exponent < 0 ? "e%d" : "e+%d", (int64_t)exponent);
}

static void write_real(cop_writer *line, double real)
{
    union {
        double real;
        uint64_t bits;
    } cast;
    const uint64_t infinity = UINT64_C(0x7FF0000000000000);
    cast.real = real;
    if (cast.bits >> 63 && (cast.bits & INT64_MAX) <= infinity)
        cop_write_(line, "-");
    cast.bits &= INT64_MAX;
    if (cast.bits >= infinity)
        cop_write_(line, cast.bits == infinity ? "inf" : "nan");
    else if (cast.real > 0)
        write_digits(line, cast.real);
    else
        cop_write_(line, "0");
}

static void write_value(cop_writer *line, cop_value_ value)
{
    if (value.state) {
        cop_write_(line, "?");
    } else if (value.layout <= COP_AS_HUGE_) {
        cop_write_(line, value.layout == COP_AS_HUGE_ ? "%u" : "%d", value.integer);
    } else if (value.layout == COP_AS_REAL_) {
        write_real(line, value.real);
    } else if (value.layout == COP_AS_TEXT_) {
        cop_write_(line, "%q", (const char *)value.pointer);
    } else {
        cop_write_(line, "[");
        for (int64_t i = 0; i < value.integer && i < MOST_ITEMS; i++) {
            cop_write_(line, i > 0 ? ", " : "");
            write_value(line, cop_load_(value, i));
        }
        cop_write_(line, value.integer > MOST_ITEMS ? ", ...]" : "]");
    }
}

static void write_message(cop_writer *line, const char *message, const cop_value_ *next)
{
    for (; *message; message++) {
        bool is_directive = *message == '%';
        message += is_directive;
        if (!is_directive || *message == '%') {
            const char text[] = {*message, '\0'};
            cop_write_(line, "%s", text);
        } else if (*message == 'i') {
            write_value(line, next->state ? *next : cop_int_(next->extra));
        } else if (*message == 'o') {
            if (!next[-1].state && next[-1].pointer)
                cop_write_(line, " from shape[%d] of '%s'", next[-1].extra,
                           (const char *)next[-1].pointer);
        } else if (*message != 'v' && !next->state && next->integer >= 0 && next->integer < 64) {
            cop_write_(line, *message == 'D' ? "%D" : "%F", (uint32_t)next++->integer);
        } else {
            write_value(line, *next++);
        }
    }
}

static int32_t code_of(int32_t code, int state)
{
    switch (state) {
    case COP_OTHER_RANK_: return COP_ERROR_RANK;
    case COP_FOLLOWS_NULL_: return COP_ERROR_MISSING;
    case COP_LACKS_FIELD_: return COP_ERROR_ABSENT_FIELD;
    case COP_NO_BROADCAST_: return code == COP_ERROR_SHAPE ? COP_ERROR_BROADCAST : code;
    default: return code;
    }
}

static const char *field_name(int64_t field)
{
    switch (field) {
    case COP_FIELD_SHAPE: return "shape";
    case COP_FIELD_ORI_SHAPE: return "ori_shape";
    case COP_FIELD_FORMAT: return "format";
    case COP_FIELD_ORI_FORMAT: return "ori_format";
    default: return "dtype";
    }
}

void cop_unmet_(cop_kind_ kind, int32_t code, int64_t index, const cop_value_ *verdict,
                const char *message, const cop_value_ *values)
{
    cop_writer line = cop_begin_fault_(kind, code_of(code, verdict->state), index);
    ptrdiff_t reserved = verdict->state > COP_OTHER_RANK_ ? REASON_ROOM : 0;
    line.last -= reserved;
    write_message(&line, message, values);
    line.last += reserved;
    cop_write_(&line, reserved ? "; " : "");
    if (verdict->state == COP_LACKS_FIELD_)
        cop_write_(&line, "a tensor's %s is absent", field_name(verdict->integer));
    else if (reserved)
        cop_write_(&line, reasons[verdict->state], verdict->integer, verdict->extra);
}

void cop_rarely_(void) {}
