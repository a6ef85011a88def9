#include "blob.h"

/* clang-format off */
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [n]), REQUIRED_OUTPUT(shape = [n]), REQUIRED_ATTR_INT(min = 1))
int scale(const struct blob *x, struct blob *y, int divisor)
{
    COP_GUARD(
        COP_INPUT(x), COP_OUTPUT(y), COP_ATTRIBUTE(divisor), COP_SYMBOL(n, int32_t),
        COP_HAS(x),
        COP_DIMS(x, x->dim, x->rank, 1),
        COP_DTYPE(x, COP_DTYPE_FLOAT32),
        COP_HAS(y),
        COP_DIMS(y, y->dim, y->rank, 1),
        COP_DTYPE(y, COP_DTYPE_FLOAT32),
        COP_ARG(REQUIRED_ATTR_INT, divisor, integer),
        COP_RANK(x, x->rank, ==, 1, "%v for [n]"),
        COP_BIND(x, x->dim[0], n),
        COP_RANK(y, y->rank, ==, 1, "%v for [n]"),
        COP_EXPECT(divisor, OUT_OF_RANGE, divisor, >=, 1, "at least %v"),
        COP_DIM(y, y->dim[0], n, "[0] n = %v from shape[0] of 'x'"),
        COP_ELSE_RETURN_CODE);
    for (int i = 0; i < x->dim[0]; i++)
        y->data[i] = x->data[i] / (float)divisor;
    return 0;
}
/* clang-format on */
