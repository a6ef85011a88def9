/* Makes DLPack's DLTensor a tensor type: its format is ND and its ori_shape is its shape. */
#ifndef COP_DLPACK_H_
#define COP_DLPACK_H_

#include <dlpack/dlpack.h>

#include "../check_op_params.h"

/* A C99 `inline` op may not call a static function, so where possible this is not one. */
#if defined(__GNUC__) && !defined(__cplusplus)
#define COP_INLINE_ extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#else
#define COP_INLINE_ static inline
#endif

/* The view of a DLTensor, which must not be NULL. `out` borrows its shape. A vector type, or one
 * that has no name here, is COP_DTYPE_OTHER. Thread-safe. */
COP_INLINE_ void cop_dlpack_view(const DLTensor *tensor, cop_tensor *out, cop_scratch *scratch)
{
    (void)scratch;
    *out = cop_make_tensor(
        cop_dlpack_dtype_(tensor->dtype.code, tensor->dtype.bits, tensor->dtype.lanes),
        COP_FORMAT_ND, tensor->shape, COP_CAST_(size_t, tensor->ndim));
}

COP_TENSOR_TYPE(DLTensor, cop_dlpack_view);

#endif
