/* The checks of a whole cop_tensor, be it the argument or what a view makes of it. */
#include "../checker.h"

/* What is not judged: see cop_check_partly_. */
typedef struct {
    uint32_t fields, front, back;
} unset_parts;

static const unset_parts all_is_set = {0, 0, 0};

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

/* A view's negative rank arrives as a huge size, and so is shown as it was stored. */
static cop_shape shape_from(const char *field, cop_int_list dims, const unset_parts *unset)
{
    cop_shape shape;
    shape.field = field;
    shape.data = dims.data;
    shape.rank = (ptrdiff_t)dims.size;
    shape.form = COP_INT64S | COP_HOLDS_(COP_MAX_RANK);
    shape.unset = cop_unset_dims(shape.rank, unset->fields, unset->front, unset->back);
    return shape;
}

/* Returns the first axis that is set and has this dim, or -1. */
static int32_t axis_with(const cop_shape *shape, int64_t dim, size_t readable_rank)
{
    for (int32_t i = 0; shape->data && (size_t)shape->rank <= readable_rank && i < shape->rank; i++)
        if (!(shape->unset >> i & 1) && ((const int64_t *)shape->data)[i] == dim)
            return i;
    return -1;
}

static int check_range(const cop_tensor *tensor)
{
    size_t rank = tensor->shape.data ? tensor->shape.size : 0;
    if (tensor->range.size != rank)
        return FAULT(RANGE_LENGTH, "range has length %u, expected shape's rank, %u",
                     (uint64_t)tensor->range.size, (uint64_t)rank);
    for (size_t i = 0; i < rank; i++) {
        cop_range range = tensor->range.data[i];
        if (range.min < 0 || range.min > range.max)
            return FAULT(RANGE, "range[%i] is (%d, %d), expected 0 <= min <= max", (int32_t)i,
                         range.min, range.max);
    }
    return 0;
}

/* An absent range is found before a bad rank, which takes reading the dims. A view's are trusted to
 * be there only at a rank that the profile allows. */
static int check_shapes(const cop_profile *profile, const cop_tensor *tensor,
                        const unset_parts *unset, bool is_viewed)
{
    const size_t readable_rank =
        is_viewed && profile->max_rank < COP_MAX_RANK ? profile->max_rank : COP_MAX_RANK;
    const cop_shape shapes[] = {shape_from("shape", tensor->shape, unset),
                                shape_from("ori_shape", tensor->ori_shape, unset)};
    const bool is_dynamic = profile->check_range && axis_with(&shapes[1], -1, readable_rank) >= 0;
    int fault = 0;
    if (is_dynamic && !tensor->range.data)
        return FAULT(ABSENT_FIELD, "range is absent, and ori_shape holds -1");
    for (const cop_shape *shape = shapes; !fault && shape < shapes + 2; shape++) {
        const int32_t unwritten = is_viewed ? axis_with(shape, COP_UNWRITTEN, readable_rank) : -1;
        if (unwritten >= 0)
            return FAULT(RANK, "%s has rank %i, but the view wrote no %s[%i]", shape->field,
                         (int32_t)shape->rank, shape->field, unwritten);
        fault = shape->data ? CHECK(shape)(profile, shape) : 0;
    }
    return !fault && is_dynamic ? check_range(tensor) : fault;
}

static COP_COLD int check_exactly(const cop_profile *profile, const cop_tensor *tensor,
                                  const unset_parts *unset, bool is_viewed)
{
    const uint32_t judged = ~unset->fields;
    const char *absent = absent_field(profile->required_fields & judged, tensor);
    int fault = 0;
    if (absent)
        return FAULT(ABSENT_FIELD, "%s is absent, and the profile requires it", absent);
    if (judged & COP_FIELD_SHAPE)
        fault = check_shapes(profile, tensor, unset, is_viewed);
    if (!fault && judged & COP_FIELD_FORMAT && tensor->format)
        fault = CHECK(format)(profile, (uint32_t)tensor->format);
    if (!fault && judged & COP_FIELD_FORMAT && tensor->ori_format &&
        !cop_set_has(profile->formats & COP_NAMED_FORMATS, (uint32_t)tensor->ori_format))
        return FAULT(ORI_FORMAT, "ori_format is %F, expected %p", (int32_t)tensor->ori_format,
                     cop_say_formats_, (const void *)&profile->formats);
    if (!fault && judged & COP_FIELD_DTYPE)
        fault = CHECK(dtype)(profile, (uint32_t)tensor->dtype);
    return fault;
}

/* ---- Shortcuts, which can only accept ------------------------------------------------------- */

/* The OR of the dims and their running products bounds each of them. While it stays below 2^32,
 * no dim is negative and no product has overflowed. */
static COP_ALWAYS_INLINE bool shape_is_plain(const cop_profile *profile, cop_int_list shape)
{
    uint64_t total = 1;
    uint64_t bound = 1;
    if (shape.size > COP_MAX_RANK || shape.size > profile->max_rank ||
        shape.size < profile->min_rank)
        return false;
    if (shape.size <= 4) {
        /* Here small dims need no running bound: their product cannot overflow. */
        for (size_t i = shape.size; i > 0; i--) {
            total *= (uint64_t)shape.data[i - 1];
            bound |= (uint64_t)shape.data[i - 1];
        }
        if (bound >> 16 == 0 && (int64_t)bound <= profile->max_dim &&
            total <= profile->max_total_size)
            return true;
        total = 1;
    }
    for (size_t i = 0; i < shape.size; i++) {
        total *= (uint64_t)shape.data[i];
        bound |= total | (uint64_t)shape.data[i];
    }
    return bound >> 32 == 0 && (int64_t)bound <= profile->max_dim &&
           bound <= profile->max_total_size;
}

static COP_ALWAYS_INLINE bool is_plain(const cop_profile *profile, const cop_tensor *tensor)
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

/* ---- The checks ----------------------------------------------------------------------------- */

int CHECK(tensor)(const cop_profile *profile, const volatile void *tensor)
{
    const cop_tensor *plain = (const cop_tensor *)cop_unqualified(tensor);
    if (!plain)
        return COP_IS_NULL_;
    return COP_PREFERS_SPEED_ && is_plain(profile, plain)
               ? 0
               : check_exactly(profile, plain, &all_is_set, false);
}

int CHECK(tensor_by_default)(const volatile void *tensor)
{
    static const cop_profile documented = COP_DOCUMENTED;
    const cop_tensor *plain = (const cop_tensor *)cop_unqualified(tensor);
    return COP_PREFERS_SPEED_ && plain && is_plain(&documented, plain)
               ? 0
               : CHECK(tensor)(&cop_profile_documented, tensor);
}

int CHECK(tensors)(const cop_profile *profile, const volatile void *tensors, ptrdiff_t count)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        const int fault = CHECK(tensor)(profile, (const volatile cop_tensor *)tensors + i);
        if (fault) {
            cop_blame_(i);
            return fault;
        }
    }
    return 0;
}

static int check_viewed(const cop_profile *profile, cop_adapter_ adapter,
                        const volatile void *tensor, const unset_parts *unset)
{
    cop_tensor seen;
    cop_scratch scratch;
    for (size_t i = 0; i < COP_MAX_RANK; i++)
        scratch.shape[i] = scratch.ori_shape[i] = COP_UNWRITTEN;
    cop_view_(adapter, tensor, unset->fields, &seen, &scratch);
    if (COP_PREFERS_SPEED_ && !((unset->fields & ~COP_BY_HANDLE_) | unset->front | unset->back) &&
        is_plain(profile, &seen))
        return 0;
    return check_exactly(profile, &seen, unset, true);
}

int CHECK(view)(const cop_profile *profile, cop_adapter_ adapter, const volatile void *tensor)
{
    return tensor ? check_viewed(profile, adapter, tensor, &all_is_set) : COP_IS_NULL_;
}

int CHECK(partly)(const cop_profile *profile, cop_adapter_ adapter, const volatile void *tensor,
                  uint32_t fields, uint32_t front, uint32_t back)
{
    const unset_parts unset = {fields, front, back};
    if (!tensor || (fields & COP_FIELD_ALL) == COP_FIELD_ALL)
        return tensor ? 0 : COP_IS_NULL_;
    return adapter
               ? check_viewed(profile, adapter, tensor, &unset)
               : check_exactly(profile, (const cop_tensor *)cop_unqualified(tensor), &unset, false);
}
