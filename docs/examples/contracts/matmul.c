#include <check_op_params.h>
#include <stdio.h>

/* clang-format off */
CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = float32, shape = [m, k]),
                REQUIRED_INPUT(dtype = a.dtype, shape = [k, n]),
                OPTION_INPUT(dtype = a.dtype),
                REQUIRED_OUTPUT(dtype = a.dtype, shape = [m, n]))
int matmul(const cop_tensor *a, const cop_tensor *b, const cop_tensor *bias, cop_tensor *y)
/* clang-format on */
{
    /* The contract forgets on purpose to say how long the bias is. */
    const float *left = a->data, *right = b->data, *offsets = bias ? bias->data : NULL;
    float *out = y->data;
    int64_t inner = a->shape.data[1], columns = b->shape.data[1];
    for (int64_t at = 0; at < a->shape.data[0] * columns; at++) {
        out[at] = offsets ? offsets[at % columns] : 0;
        for (int64_t i = 0; i < inner; i++)
            out[at] += left[at / columns * inner + i] * right[i * columns + at % columns];
    }
    return 0;
}

int main(int argc, char **argv)
{
    const cop_tensor a = COP_TENSOR(COP_DTYPE_FLOAT32, COP_FORMAT_ND, 2, 8);
    cop_tensor y = COP_TENSOR(COP_DTYPE_FLOAT32, COP_FORMAT_ND, 2, 4);
#ifdef MISTAKE
    const cop_tensor b = COP_TENSOR(COP_DTYPE_FLOAT32, COP_FORMAT_ND, 7, 4);
#else
    const cop_tensor b = COP_TENSOR(COP_DTYPE_FLOAT32, COP_FORMAT_ND, argc, 4);
#endif
    int status = matmul(&a, &b, NULL, &y);
    printf("%s: %d, %s\n", argv[0], status, cop_last_error()->message);
    return status == -COP_ERROR_SHAPE ? 0 : 1;
}
