/* The checks of one tensor: a quick path that can only accept, and an exact one behind it. */
#include "cop_internal.h"

const int64_t cop_no_dims_[1] = {0};

cop_tensor cop_make_tensor(cop_dtype dtype, cop_format format, const int64_t *dims, size_t rank)
{
    cop_tensor tensor;
    tensor.shape.data = rank ? dims : cop_no_dims_;
    tensor.shape.size = rank;
    tensor.ori_shape = tensor.shape;
    tensor.format = tensor.ori_format = format;
    tensor.dtype = dtype;
    tensor.range.data = NULL;
    tensor.range.size = 0;
    tensor.data = NULL;
    return tensor;
}

/* ---- The exact path ------------------------------------------------------------------------- */

typedef struct {
    const cop_profile *profile;
    cop_kind_ kind;
    int64_t index;
} subject;

#define FAULT(of, code, ...) cop_fault_((of)->kind, COP_ERROR_##code, (of)->index, __VA_ARGS__)

static size_t max_rank(const cop_profile *profile)
{
    return profile->max_rank < COP_MAX_RANK ? profile->max_rank : COP_MAX_RANK;
}

static const char *absent_field(uint32_t required, const cop_tensor *tensor)
{
    if (required & COP_FIELD_SHAPE && !tensor->shape.data)
        return "shape";
    if (required & COP_FIELD_ORI_SHAPE && !tensor->ori_shape.data)
        return "ori_shape";
    if (required & COP_FIELD_FORMAT && !tensor->format)
        return "format";
    if (required & COP_FIELD_ORI_FORMAT && !tensor->ori_format)
        return "ori_format";
    return required & COP_FIELD_DTYPE && !tensor->dtype ? "dtype" : NULL;
}

static bool is_dynamic(cop_int_list shape, size_t readable_rank)
{
    for (size_t i = 0; shape.data && shape.size <= readable_rank && i < shape.size; i++)
        if (shape.data[i] == -1)
            return true;
    return false;
}

static int32_t check_total_size(const subject *of, const char *field, cop_int_list shape)
{
    uint64_t most = of->profile->max_total_size;
    uint64_t total = 1;
    bool overflows = false;
    for (size_t i = 0; i < shape.size; i++) {
        uint64_t dim = shape.data[i] < 0 ? 1 : (uint64_t)shape.data[i];
        if (dim == 0)
            return 0;
        overflows = overflows || total > UINT64_MAX / dim;
        total *= dim;
    }
    if (most == COP_ANY || (!overflows && total <= most))
        return 0;
    return FAULT(of, TOTAL_SIZE, "%s has %s%u elements, expected at most %u", field,
                 overflows ? "more than " : "", overflows ? UINT64_MAX : total, most);
}

static int32_t check_shape(const subject *of, const char *field, cop_int_list shape)
{
    const cop_profile *profile = of->profile;
    if (!shape.data)
        return 0;
    /* A view's negative rank arrives as a huge size, and is shown as it was stored. */
    if (shape.size < profile->min_rank || shape.size > max_rank(profile))
        return FAULT(of, RANK, "%s has rank %d, expected %r", field, (int64_t)(ptrdiff_t)shape.size,
                     (int64_t)profile->min_rank, (int64_t)max_rank(profile));
    for (size_t i = 0; i < shape.size; i++)
        if (shape.data[i] < profile->min_dim || shape.data[i] > profile->max_dim)
            return FAULT(of, OUT_OF_RANGE, "%s[%u] is %d, expected %r", field, (uint64_t)i,
                         shape.data[i], profile->min_dim, profile->max_dim);
    return check_total_size(of, field, shape);
}

static int32_t check_range(const subject *of, const cop_tensor *tensor)
{
    size_t rank = tensor->shape.data ? tensor->shape.size : 0;
    if (tensor->range.size != rank)
        return FAULT(of, RANGE_LENGTH, "range has length %u, expected shape's rank, %u",
                     (uint64_t)tensor->range.size, (uint64_t)rank);
    for (size_t i = 0; i < rank; i++) {
        cop_range range = tensor->range.data[i];
        if (range.min < 0 || range.min > range.max)
            return FAULT(of, RANGE, "range[%u] is (%d, %d), expected 0 <= min <= max", (uint64_t)i,
                         range.min, range.max);
    }
    return 0;
}

static int32_t check_enums(const subject *of, const cop_tensor *tensor)
{
    const cop_profile *profile = of->profile;
    uint32_t format = (uint32_t)tensor->format;
    uint32_t ori_format = (uint32_t)tensor->ori_format;
    uint32_t dtype = (uint32_t)tensor->dtype;
    if (format && !cop_set_has(profile->formats & COP_NAMED_FORMATS, format))
        return FAULT(of, FORMAT, "format is %F, expected %S", format, profile->formats);
    if (ori_format && !cop_set_has(profile->formats & COP_NAMED_FORMATS, ori_format))
        return FAULT(of, ORI_FORMAT, "ori_format is %F, expected %S", ori_format, profile->formats);
    if (dtype && !cop_set_has(profile->dtypes & COP_NAMED_DTYPES, dtype))
        return FAULT(of, DTYPE, "dtype is %D, expected %T", dtype, profile->dtypes);
    return 0;
}

/* An absent range is found before a bad rank, which takes reading the dims. `readable_rank` is the
 * highest rank at which they are trusted to be there. */
static COP_COLD int32_t check_exactly(const cop_profile *profile, cop_kind_ kind,
                                      const cop_tensor *tensor, int64_t index, size_t readable_rank)
{
    const subject of = {profile, kind, index};
    const char *absent;
    bool dynamic;
    int32_t code;
    if (!tensor)
        return cop_check_null_(kind, index);
    absent = absent_field(profile->required_fields, tensor);
    if (absent)
        return FAULT(&of, ABSENT_FIELD, "%s is absent, and the profile requires it", absent);
    dynamic = profile->check_range && is_dynamic(tensor->ori_shape, readable_rank);
    if (dynamic && !tensor->range.data)
        return FAULT(&of, ABSENT_FIELD, "range is absent, and ori_shape holds -1");
    code = check_shape(&of, "shape", tensor->shape);
    if (!code)
        code = check_shape(&of, "ori_shape", tensor->ori_shape);
    if (!code && dynamic)
        code = check_range(&of, tensor);
    return code ? code : check_enums(&of, tensor);
}

/* ---- The quick path ------------------------------------------------------------------------- */

/* The OR of the dims and their running products bounds each of them. While it stays below 2^32,
 * no dim is negative and no product has overflowed. */
static inline bool shape_is_plain(const cop_profile *profile, cop_int_list shape)
{
    uint64_t total = 1;
    uint64_t bound = 1;
    if (shape.size > COP_MAX_RANK || shape.size > profile->max_rank ||
        shape.size < profile->min_rank)
        return false;
    for (size_t i = 0; i < shape.size; i++) {
        total *= (uint64_t)shape.data[i];
        bound |= total | (uint64_t)shape.data[i];
    }
    return bound >> 32 == 0 && (int64_t)bound <= profile->max_dim &&
           bound <= profile->max_total_size;
}

static inline bool is_plain(const cop_profile *profile, const cop_tensor *tensor)
{
    /* A named value of 32 or more would only take the exact path. */
    uint32_t optional = ~profile->required_fields;
    uint32_t formats = (uint32_t)(profile->formats & COP_NAMED_FORMATS);
    uint32_t dtypes = (uint32_t)(profile->dtypes & COP_NAMED_DTYPES);
    uint32_t format = (uint32_t)tensor->format;
    uint32_t ori_format = (uint32_t)tensor->ori_format;
    uint32_t dtype = (uint32_t)tensor->dtype;
    if ((format | ori_format | dtype) > 31 || !(dtypes >> dtype & 1))
        return false;
    if (!(formats >> format & 1) && (format || !(optional & COP_FIELD_FORMAT)))
        return false;
    if (!(formats >> ori_format & 1) && (ori_format || !(optional & COP_FIELD_ORI_FORMAT)))
        return false;
    if (!tensor->shape.data || profile->min_dim > 0 || !shape_is_plain(profile, tensor->shape))
        return false;
    if (tensor->ori_shape.data == tensor->shape.data &&
        tensor->ori_shape.size == tensor->shape.size)
        return true;
    if (!tensor->ori_shape.data)
        return (optional & COP_FIELD_ORI_SHAPE) != 0;
    return shape_is_plain(profile, tensor->ori_shape);
}

int32_t cop_check_element_tensor_(const cop_profile *profile, cop_kind_ kind,
                                  const cop_tensor *tensor, int64_t index)
{
    if (tensor && is_plain(profile, tensor))
        return 0;
    return check_exactly(profile, kind, tensor, index, COP_MAX_RANK);
}

int32_t cop_check_view_(const cop_profile *profile, cop_kind_ kind, const cop_tensor *view,
                        int64_t index)
{
    if (view && is_plain(profile, view))
        return 0;
    return check_exactly(profile, kind, view, index, max_rank(profile));
}

int32_t cop_check_tensor_(const cop_profile *profile, cop_kind_ kind, const volatile void *tensor)
{
    const cop_tensor *plain = (const cop_tensor *)cop_unqualified(tensor);
    return profile == &cop_profile_documented && cop_is_common_(plain)
               ? 0
               : cop_check_element_tensor_(profile, kind, plain, -1);
}
