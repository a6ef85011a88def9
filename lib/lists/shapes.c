/* The functions of clauses that compute shapes. Each first finds whatever is wrong, and then says
 * how to get the dims. A dim that is not known stays so. */
#include "../cop_internal.h"

typedef bool getter(const cop_list_ *list, ptrdiff_t place, int64_t *element);

static int make_list(cop_list_ *list, getter *get, ptrdiff_t size, const cop_list_ *first,
                     const cop_list_ *second, int64_t number)
{
    cop_array_(list, first, 0, number, size);
    list->get = get;
    list->with.list = second;
    return size > COP_MAX_RANK ? COP_TOO_MANY_DIMS_ : 0;
}

static const cop_list_ *first_of(const cop_list_ *list)
{
    return (const cop_list_ *)cop_unqualified(list->from);
}

/* Counts a negative axis from the end. */
static int find_axis(int64_t *axis, ptrdiff_t rank)
{
    if (*axis < -rank || *axis >= rank)
        return cop_stop_with_(COP_BAD_AXIS_, *axis, rank);
    *axis += *axis < 0 ? rank : 0;
    return 0;
}

/* Gives a bit for each of the axes. */
static int find_axes(int64_t *set, ptrdiff_t rank, const cop_list_ *axes)
{
    int stop = 0;
    if (rank > COP_MAX_RANK)
        return COP_TOO_MANY_DIMS_;
    for (ptrdiff_t i = 0; i < axes->size; i++) {
        int64_t axis = 0;
        if (!axes->get(axes, i, &axis))
            stop = COP_SKIPS_;
        else if (find_axis(&axis, rank))
            return COP_BAD_AXIS_;
        else if (*set >> axis & 1)
            return cop_stop_with_(COP_REPEATED_AXIS_, axis, 0);
        else
            *set |= (int64_t)1 << axis;
    }
    return stop;
}

/* The dim of an operand that stands at a place of the broadcast shape. */
static bool get_aligned(const cop_list_ *shape, ptrdiff_t from_end, int64_t *dim)
{
    *dim = 1;
    return from_end > shape->size || shape->get(shape, shape->size - from_end, dim);
}

static bool get_broadcast(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    int64_t b = 0;
    const bool knows_a = get_aligned(first_of(list), list->size - place, element);
    const bool knows_b = get_aligned(list->with.list, list->size - place, &b);
    if (!(knows_a && *element == 1) && (!knows_b || b == 1))
        return knows_a;
    *element = b;
    return knows_b;
}

int cop_broadcast_(cop_list_ *list, const cop_list_ *a, const cop_list_ *b)
{
    const ptrdiff_t rank = a->size > b->size ? a->size : b->size;
    for (ptrdiff_t left = rank; left > 0 && rank - left <= COP_MAX_RANK; left--) {
        int64_t one = 0, other = 0;
        if (get_aligned(a, left, &one) && get_aligned(b, left, &other) && one != other &&
            one != 1 && other != 1)
            return cop_stop_with_(COP_NO_BROADCAST_, one, other);
    }
    return make_list(list, get_broadcast, rank, a, b, 0);
}

static bool get_permuted(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    int64_t axis = 0;
    return list->with.list->get(list->with.list, place, &axis) && !find_axis(&axis, list->size) &&
           first_of(list)->get(first_of(list), (ptrdiff_t)axis, element);
}

int cop_permute_(cop_list_ *list, const cop_list_ *shape, const cop_list_ *axes)
{
    int64_t set = 0;
    const int stop = axes->size != shape->size
                         ? cop_stop_with_(COP_BAD_AXIS_COUNT_, axes->size, shape->size)
                         : find_axes(&set, shape->size, axes);
    return stop ? stop : make_list(list, get_permuted, shape->size, shape, axes, 0);
}

/* The number has a bit for each axis that is reduced. Those are kept if the rank is the same. */
static bool get_reduced(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    const cop_list_ *shape = first_of(list);
    for (ptrdiff_t axis = 0; list->size < shape->size && axis <= place; axis++)
        place += (ptrdiff_t)(list->number >> axis & 1);
    *element = 1;
    return list->number >> (size_t)place % COP_MAX_RANK & 1 || shape->get(shape, place, element);
}

int cop_reduce_(cop_list_ *list, const cop_list_ *shape, const cop_list_ *axes, bool keep)
{
    int64_t set = 0;
    const int stop = find_axes(&set, shape->size, axes);
    return stop ? stop
                : make_list(list, get_reduced, shape->size - (keep ? 0 : axes->size), shape, NULL,
                            set);
}

static bool get_replaced(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    const cop_list_ *shape = first_of(list), *dims = list->with.list;
    const ptrdiff_t within = place - (ptrdiff_t)list->number;
    if (within >= 0 && within < dims->size)
        return dims->get(dims, within, element);
    return shape->get(shape, within < 0 ? place : place - dims->size + 1, element);
}

int cop_replace_(cop_list_ *list, const cop_list_ *shape, int64_t axis, const cop_list_ *dims)
{
    if (find_axis(&axis, shape->size))
        return COP_BAD_AXIS_;
    if (shape->size > COP_MAX_RANK + 1 || dims->size > COP_MAX_RANK)
        return COP_TOO_MANY_DIMS_;
    return make_list(list, get_replaced, shape->size - 1 + dims->size, shape, dims, axis);
}

/* In the room, a dim that is not known is -1. */
static int join_dim(int64_t *joined, int64_t dim, bool is_axis)
{
    if (is_axis && *joined >= 0 && dim >= 0)
        return cop_compute_(joined, *joined, '+', dim);
    if (!is_axis && *joined >= 0 && dim >= 0 && *joined != dim)
        return cop_stop_with_(COP_DIMS_DIFFER_, *joined, dim);
    *joined = is_axis ? -1 : *joined < 0 ? dim : *joined;
    return 0;
}

int cop_concat_(cop_room_ *room, const cop_list_ *shape, int64_t axis, int64_t position)
{
    int stop = 0;
    if (position == 0)
        cop_array_(&room->list, room->items, COP_INT64S | COP_ARE_DIMS_, 0, shape->size);
    if (find_axis(&axis, room->list.size))
        return COP_BAD_AXIS_;
    if (shape->size != room->list.size)
        return cop_stop_with_(COP_RANKS_DIFFER_, room->list.size, shape->size);
    for (ptrdiff_t i = 0; !stop && i < shape->size; i++) {
        int64_t dim = 0;
        dim = shape->get(shape, i, &dim) ? dim : -1;
        if (position == 0)
            room->items[i] = dim;
        else
            stop = join_dim(&room->items[i], dim, i == axis);
    }
    return stop;
}
