/* The functions of clauses that compute shapes and dims. A dim that is not known stays so. */
#include "cop_internal.h"

static cop_value_ axis_of(cop_value_ shape, cop_value_ axis)
{
    cop_value_ place = cop_place_(shape, axis);
    if (!shape.state && !axis.state && place.state == COP_BAD_INDEX_)
        place.state = COP_BAD_AXIS_;
    return place;
}

/* Has a bit for each of the axes. */
static cop_value_ axis_set(cop_value_ shape, cop_value_ axes)
{
    int64_t set = 0;
    bool is_unknown = false;
    if (shape.state || axes.state)
        return shape.state ? shape : axes;
    if (shape.integer > COP_MAX_RANK)
        return cop_fail_(COP_TOO_MANY_DIMS_, 0, 0);
    for (int64_t i = 0; i < axes.integer; i++) {
        cop_value_ axis = axis_of(shape, cop_load_(axes, i));
        if (axis.state > COP_SKIPPED_)
            return axis;
        if (!axis.state && set >> axis.integer & 1)
            return cop_fail_(COP_REPEATED_AXIS_, axis.integer, 0);
        is_unknown = is_unknown || axis.state;
        set |= axis.state ? 0 : (int64_t)1 << axis.integer;
    }
    return is_unknown ? cop_skip_() : cop_int_(set);
}

static cop_value_ dim_from_end(cop_value_ shape, int64_t count)
{
    return count > shape.integer ? cop_int_(1) : cop_load_(shape, shape.integer - count);
}

static cop_value_ broadcast_dims(cop_value_ a, cop_value_ b)
{
    if (!a.state && a.integer == 1)
        return b;
    if (b.state || b.integer == 1)
        return a;
    if (a.state || a.integer == b.integer)
        return b;
    return cop_fail_(COP_NO_BROADCAST_, a.integer, b.integer);
}

cop_value_ cop_broadcast_(cop_buffer_ *buffer, cop_value_ a, cop_value_ b)
{
    cop_value_ result = cop_no_items_();
    if (a.state || b.state)
        return a.state ? a : b;
    for (int64_t left = a.integer > b.integer ? a.integer : b.integer; !result.state && left > 0;
         left--)
        result = cop_append_(buffer, result,
                             broadcast_dims(dim_from_end(a, left), dim_from_end(b, left)));
    return result;
}

cop_value_ cop_permute_(cop_buffer_ *buffer, cop_value_ shape, cop_value_ axes)
{
    cop_value_ result = cop_no_items_(), set = axis_set(shape, axes);
    if (!shape.state && !axes.state && axes.integer != shape.integer)
        return cop_fail_(COP_BAD_AXIS_COUNT_, axes.integer, shape.integer);
    if (set.state)
        return set;
    for (int64_t i = 0; i < axes.integer; i++)
        result = cop_append_(buffer, result, cop_at_(shape, cop_load_(axes, i)));
    return result;
}

cop_value_ cop_reduce_(cop_buffer_ *buffer, cop_value_ shape, cop_value_ axes, cop_value_ keep)
{
    cop_value_ result = cop_no_items_(), set = axis_set(shape, axes);
    if (set.state || keep.state)
        return set.state ? set : keep;
    for (int64_t i = 0; i < shape.integer; i++) {
        if (!(set.integer >> i & 1))
            result = cop_append_(buffer, result, cop_load_(shape, i));
        else if (keep.integer)
            result = cop_append_(buffer, result, cop_int_(1));
    }
    return result;
}

cop_value_ cop_replace_(cop_buffer_ *buffer, cop_value_ shape, cop_value_ axis, cop_value_ dims)
{
    cop_value_ place = axis_of(shape, axis), result;
    if (place.state)
        return place;
    result = cop_extend_(buffer, cop_no_items_(), cop_slice_(shape, cop_int_(0), place));
    result = cop_extend_(buffer, result, dims);
    return cop_extend_(buffer, result, cop_rest_(shape, cop_int_(place.integer + 1)));
}

/* `joined` is in `buffer`, and each dim is read before it is overwritten. */
static cop_value_ join(cop_buffer_ *buffer, cop_value_ joined, cop_value_ shape, int64_t axis)
{
    cop_value_ result = cop_no_items_();
    if (shape.integer != joined.integer)
        return cop_fail_(COP_RANKS_DIFFER_, joined.integer, shape.integer);
    for (int64_t i = 0; !result.state && i < shape.integer; i++) {
        cop_value_ dim = cop_load_(joined, i), next = cop_load_(shape, i);
        if (i == axis)
            dim = cop_math_(dim, '+', next);
        else if (dim.state)
            dim = next;
        else if (!next.state && dim.integer != next.integer)
            dim = cop_fail_(COP_DIMS_DIFFER_, dim.integer, next.integer);
        result = cop_append_(buffer, result, dim);
    }
    return result;
}

static cop_value_ tensor_at(cop_value_ tensors, int64_t index)
{
    const void *element = (const char *)tensors.pointer + index * tensors.extra;
    if (tensors.layout != COP_AS_OBJECTS_)
        element = *(const void *const *)element;
    return cop_make_(element ? COP_FINE_ : COP_SKIPPED_,
                     tensors.layout == COP_AS_HANDLES_ ? COP_AS_HANDLE_ : COP_AS_POINTER_, 0, 0,
                     element);
}

cop_value_ cop_concat_(cop_buffer_ *buffer, const cop_profile *profile, cop_adapter_ adapter,
                       cop_value_ tensors, cop_value_ axis)
{
    cop_value_ result = cop_fail_(COP_NO_TENSORS_, 0, 0);
    cop_room_ room;
    if (tensors.state || axis.state)
        return tensors.state ? tensors : axis;
    for (int64_t i = 0; i < tensors.integer && (i == 0 || !result.state); i++) {
        cop_value_ shape = cop_shape_(profile, cop_view_in_(&room, adapter, tensor_at(tensors, i)));
        cop_value_ place = axis_of(i == 0 || shape.state ? shape : result, axis);
        if (place.state)
            return place;
        result = i == 0 ? cop_extend_(buffer, cop_no_items_(), shape)
                        : join(buffer, result, shape, place.integer);
    }
    return result;
}

cop_value_ cop_window_(cop_value_ size, cop_value_ kernel, cop_value_ stride, cop_value_ dilation)
{
    const cop_value_ *const all[] = {&size, &kernel, &stride, &dilation};
    cop_value_ reach;
    for (size_t i = 0; i < 4; i++) {
        if (all[i]->state)
            return *all[i];
    }
    for (size_t i = 0; i < 4; i++) {
        if (all[i]->layout == COP_AS_HUGE_)
            return cop_fail_(COP_OVERFLOWS_, 0, 0);
        if (i > 0 && all[i]->integer < 1)
            return cop_fail_(COP_BAD_WINDOW_, all[i]->integer, 0);
    }
    reach = cop_math_(cop_int_(kernel.integer - 1), '*', dilation);
    if (reach.state || reach.integer >= size.integer)
        return cop_fail_(COP_WIDE_WINDOW_, kernel.integer, size.integer);
    return cop_int_((size.integer - reach.integer - 1) / stride.integer + 1);
}
