#ifndef PLANES_H
#define PLANES_H

#include <check_op_params.h>

/* Its dims are stored with the innermost first. */
struct planes {
    int32_t extent[4];
    int32_t rank;
};

static inline void planes_view(const struct planes *planes, cop_tensor *out, cop_scratch *scratch)
{
    for (int i = 0; planes->rank <= 4 && i < planes->rank; i++)
        scratch->shape[i] = planes->extent[planes->rank - 1 - i];
    out->shape.data = scratch->shape;
    out->shape.size = (size_t)planes->rank;
    out->dtype = COP_DTYPE_INT8;
}
COP_TENSOR_TYPE(struct planes, planes_view);

#endif
