/* Makes cop_tensors, and reads what a user's view makes of a tensor. */
#include "../cop_internal.h"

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

void cop_view_(cop_adapter_ adapter, const volatile void *tensor, unsigned flags, cop_tensor *out,
               cop_scratch *scratch)
{
    static const cop_tensor zeroed;
    const void *pointer = cop_unqualified(tensor);
    *out = zeroed;
    adapter(flags & COP_BY_HANDLE_ ? (const void *)&pointer : pointer, out, scratch);
}

int64_t cop_viewed_(cop_adapter_ adapter, const volatile void *tensor, unsigned part, int64_t axis)
{
    const unsigned wanted = part & ~COP_BY_HANDLE_;
    const cop_int_list *shape;
    cop_tensor seen;
    cop_scratch scratch;
    if ((uint64_t)axis < COP_MAX_RANK)
        scratch.shape[axis] = scratch.ori_shape[axis] = COP_UNWRITTEN;
    cop_view_(adapter, tensor, part, &seen, &scratch);
    shape = wanted < COP_VIEWED_ORI_RANK_ ? &seen.shape : &seen.ori_shape;
    switch (wanted) {
    case COP_VIEWED_DTYPE_: return seen.dtype;
    case COP_VIEWED_FORMAT_: return seen.format;
    case COP_VIEWED_ORI_FORMAT_: return seen.ori_format;
    case COP_VIEWED_RANK_:
    case COP_VIEWED_ORI_RANK_:
        return !shape->data                 ? -1
               : shape->size > COP_MAX_RANK ? COP_MAX_RANK + 1
                                            : (int64_t)shape->size;
    case COP_VIEWED_DIM_:
    case COP_VIEWED_ORI_DIM_:
        return shape->data && (uint64_t)axis < shape->size ? shape->data[axis] : -1;
    default: return cop_hides_rank_(shape->data, (ptrdiff_t)shape->size, COP_INT64S);
    }
}

/* A list's number has the part above the first axis. */
static bool get_viewed(const cop_list_ *list, ptrdiff_t place, int64_t *element)
{
    *element = cop_viewed_(list->with.adapter, list->from, (unsigned)(list->number >> 8),
                           (list->number & 0xFF) + place);
    return *element >= 0;
}

int cop_viewed_dims_(cop_list_ *list, cop_adapter_ adapter, const volatile void *tensor,
                     unsigned part, int64_t start, int64_t size)
{
    list->get = get_viewed;
    list->size = (ptrdiff_t)size;
    list->from = tensor;
    list->with.adapter = adapter;
    list->number = (int64_t)part << 8 | start;
    return 0;
}
