/* A tensor type of a library's own, for the tests. */
#pragma once
#include <check_op_params.h>

enum blob_type { BLOB_FLOAT, BLOB_INT };
struct blob { int rank, dim[4], layout; enum blob_type type; void *data; };

static inline void blob_view(const struct blob *b, cop_tensor *out, cop_scratch *scratch)
{
    for (int i = 0; i < b->rank && i < 4; i++)
        scratch->shape[i] = b->dim[i];
    out->shape = (cop_int_list){scratch->shape, (size_t)b->rank};
    switch (b->type) {
    case BLOB_FLOAT: out->dtype = COP_DTYPE_FLOAT32; break;
    default: out->dtype = COP_DTYPE_INT32;
    }
    out->data = b->data;
}
COP_TENSOR_TYPE(struct blob, blob_view);
