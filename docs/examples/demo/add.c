#include <check_op_params.h>

struct vector {
    int rank, dim[4];
    float *data;
};
COP_TENSOR_LAYOUT(struct vector, shape = self->dim[:self->rank], dtype = float32,
                                                               data = self->data);

CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [n]), REQUIRED_INPUT(rank = 1), REQUIRED_OUTPUT(shape = [n]))
int add(const struct vector *a, const struct vector *b, struct vector *y)
{
    for (int i = 0; i < a->dim[0]; i++)
        y->data[i] = a->data[i] + b->data[i];
    return 0;
}
