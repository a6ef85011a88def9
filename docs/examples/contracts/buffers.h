/* The examples of docs/contracts.md that are about data. */
#include <check_op_params.h>

/* clang-format off */
CHECK_OP_PARAMS(REQUIRED_INPUT(length = m * k), REQUIRED_INPUT(length = k),
                REQUIRED_OUTPUT(length = m, align = 16),
                REQUIRED_POINTER(length = k > 4 ? 4 * k : 0), REQUIRED_ATTR_INT, REQUIRED_ATTR_INT)
int gemv(const float *a, const float *x, float *y, void *scratch, int m, int k);

CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [rows, width]),
                REQUIRED_INPUT(dtype = {int32, int64}, shape = [n], min = 0, below = rows),
                REQUIRED_OUTPUT(dtype = table.dtype, shape = [n, width]))
int gather(const cop_tensor *table, const cop_tensor *ids, cop_tensor *y);
/* clang-format on */
