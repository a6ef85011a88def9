#include <check_op_params.h>
#include <stdio.h>

int relu(const cop_tensor *x, cop_tensor *y, const char *kernel_name);

int main(void)
{
    float in[] = {-1, 2, -3}, out[3] = {0};
    cop_tensor x = COP_TENSOR(COP_DTYPE_FLOAT32, COP_FORMAT_ND, 1, 3), y = x;
    x.data = in;
    y.data = out;
    int good = relu(&x, &y, "relu_1");
    printf("good call: %d, y = %g %g %g\n", good, out[0], out[1], out[2]);

    cop_tensor negative = COP_TENSOR(COP_DTYPE_FLOAT32, COP_FORMAT_ND, 1, -3);
    int bad = relu(&negative, &y, "relu_1");
    printf("bad call: %d, %s\n", bad, cop_last_error()->message);
    return good == 0 && bad == -COP_ERROR_OUT_OF_RANGE ? 0 : 1;
}
