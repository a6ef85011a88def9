/* Reads, builds and compares the lists and the strings of clauses. */
#include "cop_internal.h"

/* By bytes, since the elements may be of any type with this size. A wider one fits int64. */
static cop_value_ load_integer(const unsigned char *bytes, size_t size, bool is_unsigned)
{
    const uint16_t one = 1;
    bool is_little_endian = *(const unsigned char *)&one != 0;
    unsigned char highest = bytes[is_little_endian ? size - 1 : 0];
    uint64_t bits = !is_unsigned && highest >> 7 ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | bytes[is_little_endian ? size - 1 - i : i];
    return cop_bits_(bits, is_unsigned);
}

cop_value_ cop_load_(cop_value_ list, int64_t place)
{
    int64_t item;
    if (list.layout >= COP_AS_SIGNEDS_)
        return load_integer((const unsigned char *)list.pointer + place * list.extra,
                            (size_t)list.extra, list.layout == COP_AS_UNSIGNEDS_);
    item = ((const int64_t *)list.pointer)[place];
    if (list.layout == COP_AS_DIMS_ ? item < 0 : place < COP_MAX_RANK && list.extra >> place & 1)
        return cop_skip_();
    return cop_int_(item);
}

cop_value_ cop_append_(cop_buffer_ *buffer, cop_value_ list, cop_value_ item)
{
    if (list.state || item.state > COP_SKIPPED_)
        return list.state ? list : item;
    if (list.integer >= COP_MAX_RANK)
        return cop_fail_(COP_TOO_MANY_DIMS_, 0, 0);
    if (item.layout == COP_AS_HUGE_)
        return cop_fail_(COP_OVERFLOWS_, 0, 0);
    list.extra |= (int64_t)(item.state == COP_SKIPPED_) << list.integer;
    buffer->items[list.integer++] = item.integer;
    list.pointer = buffer->items;
    return list;
}

cop_value_ cop_extend_(cop_buffer_ *buffer, cop_value_ list, cop_value_ more)
{
    if (!list.state && more.state)
        return more;
    for (int64_t i = 0; !list.state && i < more.integer; i++)
        list = cop_append_(buffer, list, cop_load_(more, i));
    return list;
}

cop_value_ cop_known_(cop_buffer_ *buffer, cop_value_ list)
{
    if (list.state || (list.layout == COP_AS_INT64S_ && !list.extra))
        return list;
    list = cop_extend_(buffer, cop_no_items_(), list);
    return !list.state && list.extra ? cop_skip_() : list;
}

cop_value_ cop_compare_lists_(cop_value_ a, int relation, cop_value_ b)
{
    cop_value_ result = cop_int_(relation == COP_EQUAL_);
    if (a.state || b.state)
        return a.state ? a : b;
    if (a.integer != b.integer)
        return cop_int_(relation != COP_EQUAL_);
    for (int64_t i = 0; i < a.integer; i++) {
        cop_value_ is_same = cop_compare_integers_(cop_load_(a, i), COP_EQUAL_, cop_load_(b, i));
        if (is_same.state)
            result = is_same;
        else if (!is_same.integer)
            return cop_int_(relation != COP_EQUAL_);
    }
    return result;
}

cop_value_ cop_compare_texts_(cop_value_ a, int relation, cop_value_ b)
{
    const char *one = (const char *)a.pointer, *other = (const char *)b.pointer;
    if (a.state || b.state)
        return a.state ? a : b;
    for (; *one && *one == *other; one++)
        other++;
    return cop_int_((*one == *other) == (relation == COP_EQUAL_));
}

cop_value_ cop_dtype_named_(cop_value_ text)
{
    return text.state ? text : cop_int_(cop_dtype_from_name((const char *)text.pointer));
}

cop_value_ cop_product_(cop_value_ list)
{
    uint64_t magnitude = 1;
    bool is_negative = false, is_unknown = false, overflows = false;
    if (list.state)
        return list;
    for (int64_t i = 0; i < list.integer; i++) {
        cop_value_ item = cop_load_(list, i);
        uint64_t factor = item.state ? 1 : cop_magnitude(item.integer);
        if (factor == 0)
            return cop_int_(0);
        is_unknown = is_unknown || item.state;
        is_negative = is_negative != (item.integer < 0);
        overflows = overflows || item.layout == COP_AS_HUGE_ ||
                    ((magnitude | factor) >> 32 && magnitude > UINT64_MAX / factor);
        magnitude *= factor;
    }
    return is_unknown ? cop_skip_() : cop_signed_(overflows ? UINT64_MAX : magnitude, is_negative);
}

cop_value_ cop_sum_(cop_value_ list)
{
    uint64_t low = 0;
    int64_t high = 0;
    bool has_huge = false;
    if (list.state)
        return list;
    for (int64_t i = 0; i < list.integer; i++) {
        cop_value_ item = cop_load_(list, i);
        if (item.state)
            return item;
        has_huge = has_huge || item.layout == COP_AS_HUGE_;
        low += (uint64_t)item.integer;
        high += (low < (uint64_t)item.integer) - (item.integer < 0);
    }
    return !has_huge && high == -(int64_t)(low >> 63) ? cop_bits_(low, false)
                                                      : cop_fail_(COP_OVERFLOWS_, 0, 0);
}

bool cop_hides_rank_(const int64_t *dims, size_t rank)
{
    for (size_t i = 0; i < rank; i++) {
        if (dims[i] == -2)
            return true;
    }
    return false;
}
