/* The examples of contracts.md. */
#include <check_op_params.h>

/* clang-format off */

CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = {float16, float32}, shape = [batch..., m, k]),
                REQUIRED_INPUT(dtype = x.dtype, shape = [k, n]),
                OPTION_INPUT(shape = [n]),
                REQUIRED_OUTPUT(dtype = x.dtype, shape = [batch..., m, n]))
int dense(const cop_tensor *x, const cop_tensor *w, const cop_tensor *bias, cop_tensor *y);

CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [n, c * groups, width]),
                REQUIRED_INPUT(shape = [filters, c, kernel]),
                REQUIRED_OUTPUT(shape = [n, filters, window(width, kernel, stride)]),
                REQUIRED_ATTR_INT(min = 1), REQUIRED_ATTR_INT(min = 1),
                where = filters % groups == 0)
int conv1d(const cop_tensor *x, const cop_tensor *w, cop_tensor *y, int stride, int groups);

CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT(shape = reduce(x.shape, axes, keep)),
                REQUIRED_ATTR_LIST_INT, REQUIRED_ATTR_BOOL)
int mean(const cop_tensor *x, cop_tensor *y, cop_int_list axes, bool keep);

CHECK_OP_PARAMS(DYNAMIC_INPUT(length = count, dtype = y.dtype), REQUIRED_ATTR_INT(max = 64),
                REQUIRED_OUTPUT(shape = concat(xs, axis)), REQUIRED_ATTR_INT)
int concat(const cop_tensor *const *xs, size_t count, cop_tensor *y, int axis);

struct dims { int32_t h, w; };
CHECK_OP_PARAMS(REQUIRED_POINTER(where = size->h > 0 && size->w > 0), REQUIRED_POINTER,
                REQUIRED_ATTR_INT(min = 1, max = size->w), OPTION_POINTER, on_failure = -1)
int pool_rows(const struct dims *size, int8_t *data, int kernel, void *scratch);

struct node { cop_tensor **inputs; int count; };
CHECK_OP_PARAMS(REQUIRED_POINTER, where = node->count >= 1,
                x = REQUIRED_INPUT(at = node->inputs[0], shape = [_, c]),
                bias = OPTION_INPUT(at = node->count > 1 ? node->inputs[1] : NULL, shape = [c]))
int add_bias(struct node *node);
