/* usage: guard_cost guarded|by-hand|bare CALLS. Calls an op that does nothing but check. */
#include <check_op_params.h>

#include "by_hand.h"

CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME)
static int guarded(const cop_tensor *x, cop_tensor *y, const char *kernel_name)
{
    COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ARG(REQUIRED_OUTPUT, y, tensor),
              COP_ARG(KERNEL_NAME, kernel_name, identifier), COP_ELSE_RETURN_CODE);
    return 0;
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
    int (*volatile op)(const cop_tensor *, cop_tensor *, const char *) = OP_NAMED(argv[1]);
    const int64_t dims[] = {1, 3, 224, 224};
    cop_tensor x = cop_make_tensor(COP_DTYPE_FLOAT16, COP_FORMAT_NCHW, dims, 4), y = x;
    int result = 0;
    for (long calls = strtol(argv[2], NULL, 10); calls > 0; calls--)
        result |= op(&x, &y, "conv2d_nchw_fp16");
    return result != 0;
}
