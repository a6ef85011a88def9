/* usage: guard_cost guarded|by-hand|bare CALLS. Calls an op that does nothing but check. */
#include <check_op_params.h>
#include <stdlib.h>
#include <string.h>

#define LIMIT (INT64_C(1) << 31)

CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME)
static int guarded(const cop_tensor *x, cop_tensor *y, const char *kernel_name)
{
    COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ARG(REQUIRED_OUTPUT, y, tensor),
              COP_ARG(KERNEL_NAME, kernel_name, identifier), COP_ELSE_RETURN_CODE);
    return 0;
}

static bool is_good_shape(cop_int_list shape)
{
    int64_t total = 1;
    size_t axis = 0;
    for (; shape.data && shape.size <= 8 && axis < shape.size; axis++) {
        int64_t dim = shape.data[axis];
        if (dim < 0 || dim > LIMIT || total * dim > LIMIT)
            return false;
        total *= dim;
    }
    return shape.data && axis == shape.size;
}

static bool is_good_tensor(const cop_tensor *t)
{
    return t && is_good_shape(t->shape) && is_good_shape(t->ori_shape) &&
           t->format >= COP_FORMAT_ND && t->format <= COP_FORMAT_ND_RNN_BIAS &&
           t->ori_format >= COP_FORMAT_ND && t->ori_format <= COP_FORMAT_ND_RNN_BIAS &&
           t->dtype >= COP_DTYPE_INT8 && t->dtype <= COP_DTYPE_FLOAT64;
}

static bool is_good_name(const char *name)
{
    const char *at = name;
    for (; at && *at && at - name < 200; at++) {
        bool is_letter = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z') || *at == '_';
        if (!is_letter && (at == name || *at < '0' || *at > '9'))
            return false;
    }
    return at != name && !*at;
}

static int by_hand(const cop_tensor *x, cop_tensor *y, const char *kernel_name)
{
    return is_good_tensor(x) && is_good_tensor(y) && is_good_name(kernel_name) ? 0 : -1;
}

static int bare(const cop_tensor *x, cop_tensor *y, const char *kernel_name)
{
    (void)x, (void)y, (void)kernel_name;
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int (*volatile op)(const cop_tensor *, cop_tensor *, const char *) =
        strcmp(argv[1], "guarded") == 0   ? guarded
        : strcmp(argv[1], "by-hand") == 0 ? by_hand
                                          : bare;
    const int64_t dims[] = {1, 3, 224, 224};
    cop_tensor x = cop_make_tensor(COP_DTYPE_FLOAT16, COP_FORMAT_NCHW, dims, 4), y = x;
    int result = 0;
    for (long calls = strtol(argv[2], NULL, 10); calls > 0; calls--)
        result |= op(&x, &y, "conv2d_nchw_fp16");
    return result != 0;
}
