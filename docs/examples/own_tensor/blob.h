#ifndef BLOB_H
#define BLOB_H

#include <check_op_params.h>

struct blob {
    int32_t dim[8];
    int32_t rank;
    float *data;
};

/* clang-format off */
COP_TENSOR_LAYOUT(struct blob, shape = self->dim[:self->rank], dtype = float32, data = self->data);
/* clang-format on */

typedef enum { BLOB_OK, BLOB_BAD_ARGUMENT } blob_status;
COP_FAILURE_VALUE(blob_status, BLOB_BAD_ARGUMENT);

blob_status blob_add(const struct blob *x, const struct blob *bias, struct blob *y);

#endif
