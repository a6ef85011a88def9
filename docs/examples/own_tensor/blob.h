#ifndef BLOB_H
#define BLOB_H

#include <check_op_params.h>

struct blob {
    int32_t dim[8];
    int32_t rank;
    float *data;
};

static inline void blob_view(const struct blob *blob, cop_tensor *out, cop_scratch *scratch)
{
    for (int i = 0; i < blob->rank && i < 8; i++)
        scratch->shape[i] = blob->dim[i];
    out->shape.data = scratch->shape;
    out->shape.size = (size_t)blob->rank;
    out->dtype = COP_DTYPE_FLOAT32;
    out->data = blob->data;
}
COP_TENSOR_TYPE(struct blob, blob_view);

typedef enum { BLOB_OK, BLOB_BAD_ARGUMENT } blob_status;
COP_FAILURE_VALUE(blob_status, BLOB_BAD_ARGUMENT);

blob_status blob_add(const struct blob *x, const struct blob *bias, struct blob *y);

#endif
