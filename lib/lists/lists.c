/* Reads, builds and compares the lists of clauses. */
#include "../cop_internal.h"

bool cop_get_from_array_(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    *element =
        cop_load_(cop_unqualified(list->from), (ptrdiff_t)list->number + place, list->with.form);
    return *element >= 0 || !(list->with.form & COP_ARE_DIMS_);
}

bool cop_hides_rank_(const volatile void *dims, ptrdiff_t rank, int form)
{
    for (ptrdiff_t i = 0; dims && rank <= COP_MAX_RANK && i < rank; i++) {
        if (cop_load_(cop_unqualified(dims), i, form) == -2)
            return true;
    }
    return false;
}

/* ---- Lists that are made of others ---------------------------------------------------------- */

static bool get_appended(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    const cop_list_ *before = (const cop_list_ *)cop_unqualified(list->from);
    if (place < list->size - 1)
        return before->get(before, place, element);
    *element = list->number;
    return list->with.form != 0;
}

int cop_append_(cop_list_ *list, const cop_list_ *before, int64_t item, bool is_known)
{
    cop_array_(list, before, is_known, item, (before ? before->size : 0) + 1);
    list->get = get_appended;
    return list->size > COP_MAX_RANK ? COP_TOO_MANY_DIMS_ : 0;
}

static bool get_extended(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    const ptrdiff_t first = (ptrdiff_t)list->number;
    const cop_list_ *part =
        place < first ? (const cop_list_ *)cop_unqualified(list->from) : list->with.list;
    return part->get(part, place < first ? place : place - first, element);
}

int cop_extend_(cop_list_ *list, const cop_list_ *before, const cop_list_ *more)
{
    const ptrdiff_t first = before ? before->size : 0;
    if (more->size > COP_MAX_RANK - first)
        return COP_TOO_MANY_DIMS_;
    cop_array_(list, before, 0, first, first + more->size);
    list->get = get_extended;
    list->with.list = more;
    return 0;
}

static bool get_sliced(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    return list->with.list->get(list->with.list, (ptrdiff_t)list->number + place, element);
}

int cop_slice_(cop_list_ *list, const cop_list_ *whole, int64_t start, int64_t size)
{
    cop_array_(list, NULL, 0, start, size);
    list->get = get_sliced;
    list->with.list = whole;
    return 0;
}

/* ---- Reading -------------------------------------------------------------------------------- */

int cop_element_(int64_t *element, const cop_list_ *list, int64_t place)
{
    return list->get(list, (ptrdiff_t)place, element) ? 0 : COP_SKIPS_;
}

int cop_copy_list_(cop_room_ *room, const cop_list_ *list)
{
    if (list->size > COP_MAX_RANK)
        return COP_TOO_MANY_DIMS_;
    for (ptrdiff_t i = 0; i < list->size; i++) {
        if (!list->get(list, i, &room->items[i]))
            return COP_SKIPS_;
    }
    return cop_array_(&room->list, room->items, COP_INT64S, 0, list->size);
}

int cop_compare_shapes_(const cop_list_ *one, const cop_list_ *other)
{
    int stop = 0;
    if (one->size != other->size)
        return COP_OTHER_RANK_;
    for (ptrdiff_t i = 0; i < one->size; i++) {
        int64_t a = 0, b = 0;
        if (!one->get(one, i, &a) || !other->get(other, i, &b))
            stop = COP_SKIPS_;
        else if (a != b)
            return COP_UNMET_;
    }
    return stop;
}

int cop_same_lists_(int64_t *are_same, const cop_list_ *one, const cop_list_ *other)
{
    const int stop = cop_compare_shapes_(one, other);
    *are_same = !stop;
    return stop == COP_SKIPS_ ? stop : 0;
}

int cop_product_(int64_t *product, const cop_list_ *list)
{
    uint64_t magnitude = 1;
    bool is_negative = false, is_unknown = false, overflows = false;
    for (ptrdiff_t i = 0; i < list->size; i++) {
        int64_t factor = 0;
        if (!list->get(list, i, &factor)) {
            is_unknown = true;
            continue;
        }
        if (factor == 0)
            return cop_signed_(product, 0, false);
        is_negative = is_negative != (factor < 0);
        overflows = !cop_multiply_(&magnitude, cop_magnitude(factor)) || overflows;
    }
    return is_unknown  ? COP_SKIPS_
           : overflows ? COP_OVERFLOWS_
                       : cop_signed_(product, magnitude, is_negative);
}

/* In 128 bits, so that only the whole sum must fit. */
int cop_sum_(int64_t *sum, const cop_list_ *list)
{
    uint64_t low = 0;
    int64_t high = 0;
    for (ptrdiff_t i = 0; i < list->size; i++) {
        int64_t item = 0;
        if (!list->get(list, i, &item))
            return COP_SKIPS_;
        low += (uint64_t)item;
        high += (low < (uint64_t)item) - (item < 0);
    }
    *sum = (int64_t)low;
    return high == -(int64_t)(low >> 63) ? 0 : COP_OVERFLOWS_;
}

static int find_extreme(int64_t *extreme, const cop_list_ *list, bool is_greatest)
{
    const bool may_be_huge =
        list->get == cop_get_from_array_ &&
        (list->with.form & (COP_SIZE_BITS | COP_UNSIGNED_BIT)) == (COP_INT64S | COP_UNSIGNED_BIT);
    for (ptrdiff_t i = 0; i < list->size; i++) {
        int64_t item = 0;
        if (!list->get(list, i, &item))
            return COP_SKIPS_;
        if (may_be_huge && item < 0)
            return COP_OVERFLOWS_;
        if (i == 0 || (item > *extreme) == is_greatest)
            *extreme = item;
    }
    return list->size > 0 ? 0 : COP_EMPTY_LIST_;
}

int cop_least_(int64_t *least, const cop_list_ *list)
{
    return find_extreme(least, list, false);
}

int cop_greatest_(int64_t *greatest, const cop_list_ *list)
{
    return find_extreme(greatest, list, true);
}
