/* Makes DLPack's DLTensor a tensor type. Its format is ND if its strides are NULL or compact, and
 * else OTHER. A vector type, or one that has no name here, is COP_DTYPE_OTHER. */
#ifndef COP_DLPACK_H_
#define COP_DLPACK_H_

#include <dlpack/dlpack.h>

#include "../check_op_params.h"

/* clang-format off */
COP_TENSOR_LAYOUT(DLTensor, shape = self->shape[:self->ndim], data = self->data,
                  dtype = cop_dlpack_dtype_(self->dtype.code, self->dtype.bits, self->dtype.lanes),
                  format = cop_dlpack_format_(self->shape, self->strides, self->ndim));
/* clang-format on */

#endif
