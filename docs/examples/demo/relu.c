#include <check_op_params.h>

CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME)
int relu(const cop_tensor *x, cop_tensor *y, const char *kernel_name)
{
    const float *in = x->data;
    float *out = y->data;
    int64_t size = 1;
    for (size_t i = 0; i < x->shape.size; i++)
        size *= x->shape.data[i];
    for (int64_t i = 0; i < size; i++)
        out[i] = in[i] > 0 ? in[i] : 0;
    (void)kernel_name;
    return 0;
}
