/* Holds one field of a tensor to the profile: its dims, its dtype or its format. */
#include "../checker.h"

static int check_total_size(const cop_profile *profile, const cop_shape *shape, uint64_t total,
                            bool overflows)
{
    const uint64_t most = profile->max_total_size;
    if (total == 0 && !overflows)
        return 0;
    if (most == COP_ANY || (!overflows && total <= most))
        return 0;
    return FAULT(TOTAL_SIZE, "%s has %s%u elements, expected at most %u", shape->field,
                 overflows ? "more than " : "", overflows ? UINT64_MAX : total, most);
}

int CHECK(shape)(const cop_profile *profile, const cop_shape *shape)
{
    const uint32_t holds = (uint32_t)shape->form >> 4;
    const uint32_t most = profile->max_rank < holds ? profile->max_rank : holds;
    uint64_t total = 1;
    bool overflows = false;
    if ((size_t)shape->rank < profile->min_rank || (size_t)shape->rank > most)
        return FAULT(RANK, "%s has rank %d, expected %i to %i", shape->field, (int64_t)shape->rank,
                     (int32_t)profile->min_rank, (int32_t)most);
    if (shape->rank > 0 && !shape->data)
        return FAULT(ABSENT_FIELD, "%s has rank %i and no dims", shape->field,
                     (int32_t)shape->rank);
    for (int32_t i = 0; i < shape->rank; i++) {
        const int is_unsigned = shape->form & COP_UNSIGNED_BIT;
        int64_t dim;
        if (shape->unset >> i & 1)
            continue;
        dim = cop_load_(shape->data, i, shape->form);
        if (dim < profile->min_dim || dim > profile->max_dim || (is_unsigned && dim < 0)) {
            const int64_t range[] = {profile->min_dim, profile->max_dim};
            return FAULT(OUT_OF_RANGE, "%s[%i] is %w, expected %p", shape->field, i, dim,
                         is_unsigned, cop_say_range_, (const void *)range);
        }
        if (dim >= 0)
            overflows = (!cop_multiply_(&total, (uint64_t)dim) || overflows) && dim > 0;
    }
    return check_total_size(profile, shape, total, overflows);
}

int CHECK(dims)(const cop_profile *profile, const volatile void *dims, ptrdiff_t rank, int form)
{
    const cop_shape shape = {"shape", cop_unqualified(dims), rank, form, 0};
    return CHECK(shape)(profile, &shape);
}

/* It can only accept. While the OR of the dims and their running products stays below 2^31, no dim
 * is negative and no product has overflowed. */
static bool are_small(const void *dims, ptrdiff_t rank, int form)
{
    typedef const int32_t COP_MAY_ALIAS any32;
    typedef const int64_t COP_MAY_ALIAS any64;
    const bool is_wide = (form & COP_SIZE_BITS) == COP_INT64S;
    uint64_t total = 1, bound = 0;
    if (!dims || (size_t)rank > (unsigned)form >> 4 ||
        (!is_wide && (form & COP_SIZE_BITS) != COP_INT32S))
        return false;
    for (ptrdiff_t i = 0; i < rank; i++) {
        const uint64_t dim = (uint64_t)(is_wide ? ((any64 *)dims)[i] : ((any32 *)dims)[i]);
        total *= dim;
        bound |= total | dim;
    }
    return bound >> 31 == 0;
}

/* With one argument less, each call is shorter. */
int CHECK(generic_dims)(const volatile void *dims, ptrdiff_t rank, int form)
{
    return COP_PREFERS_SPEED_ && are_small(cop_unqualified(dims), rank, form)
               ? 0
               : CHECK(dims)(&cop_profile_generic, dims, rank, form);
}

int CHECK(four_dims)(int32_t first, int32_t second, int32_t third, int32_t fourth)
{
    const int32_t dims[] = {first, second, third, fourth};
    return CHECK(generic_dims)(dims, 4, COP_INT32S | COP_HOLDS_(4));
}

int CHECK(some_dims)(const cop_profile *profile, const volatile void *dims, ptrdiff_t rank,
                     int form, uint32_t fields, uint32_t front, uint32_t back)
{
    const cop_shape shape = {"shape", cop_unqualified(dims), rank, form,
                             cop_unset_dims(rank, fields, front, back)};
    return CHECK(shape)(profile, &shape);
}

int CHECK(dtype)(const cop_profile *profile, uint32_t dtype)
{
    if (!dtype && profile->required_fields & COP_FIELD_DTYPE)
        return FAULT(ABSENT_FIELD, "%s is absent, and the profile requires it", "dtype");
    if (!dtype || cop_set_has(profile->dtypes & COP_NAMED_DTYPES, dtype))
        return 0;
    return FAULT(DTYPE, "dtype is %D, expected %p", (int32_t)dtype, cop_say_dtypes_,
                 (const void *)&profile->dtypes);
}

int CHECK(format)(const cop_profile *profile, uint32_t format)
{
    if (!format && profile->required_fields & (COP_FIELD_FORMAT | COP_FIELD_ORI_FORMAT))
        return FAULT(ABSENT_FIELD, "%s is absent, and the profile requires it", "format");
    if (!format || cop_set_has(profile->formats & COP_NAMED_FORMATS, format))
        return 0;
    return FAULT(FORMAT, "format is %F, expected %p", (int32_t)format, cop_say_formats_,
                 (const void *)&profile->formats);
}
