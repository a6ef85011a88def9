/* Reads a tensor's data, for the clauses that bound its elements. */
#include "../cop_internal.h"

int64_t cop_datum_(const volatile void *data, int32_t dtype, ptrdiff_t index)
{
    /* Each four are in the order of their sizes, as forms are. */
    const bool is_unsigned = dtype >= COP_DTYPE_UINT8 && dtype <= COP_DTYPE_UINT64;
    if (!is_unsigned && (dtype < COP_DTYPE_INT8 || dtype > COP_DTYPE_INT64))
        return 0;
    return cop_load_(cop_unqualified(data), index,
                     is_unsigned ? (dtype - COP_DTYPE_UINT8) | COP_UNSIGNED_BIT
                                 : dtype - COP_DTYPE_INT8);
}

const void *cop_viewed_data_(cop_adapter_ adapter, const volatile void *tensor, unsigned flags)
{
    cop_tensor seen;
    cop_scratch scratch;
    cop_view_(adapter, tensor, flags, &seen, &scratch);
    return seen.data;
}
