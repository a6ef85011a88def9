/* Dims beside raw buffers. */
#include <check_op_params.h>

struct dims {
    int32_t rows, columns;
};

static inline void dims_view(const struct dims *dims, cop_tensor *out, cop_scratch *scratch)
{
    scratch->shape[0] = dims->rows;
    scratch->shape[1] = dims->columns;
    *out = cop_make_tensor(COP_DTYPE_INT8, COP_FORMAT_ND, scratch->shape, 2);
}
COP_TENSOR_TYPE(struct dims, dims_view);

int first_row(const struct dims *input_dims, const int8_t *input, int8_t *output)
{
    for (int i = 0; i < input_dims->columns; i++)
        output[i] = input[i];
    return 0;
}
