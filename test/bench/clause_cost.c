/* usage: clause_cost guarded|by-hand|bare CALLS. Calls a matrix product that does nothing but
 * check. */
#include <check_op_params.h>

#include "by_hand.h"

CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = {float16, float32}, shape = [ m, k ]),
                REQUIRED_INPUT(dtype = x.dtype, shape = [ k, n ]),
                REQUIRED_OUTPUT(dtype = x.dtype, shape = [ m, n ]))
static int guarded(const cop_tensor *x, const cop_tensor *w, cop_tensor *y)
{
    (void)x, (void)w, (void)y;
    return 0;
}

static bool is_matrix(const cop_tensor *t)
{
    return is_good_tensor(t) && t->shape.size == 2;
}

static int by_hand(const cop_tensor *x, const cop_tensor *w, cop_tensor *y)
{
    return !is_matrix(x) || !is_matrix(w) || !is_matrix(y) ||
           (x->dtype != COP_DTYPE_FLOAT16 && x->dtype != COP_DTYPE_FLOAT32) ||
           w->dtype != x->dtype || y->dtype != x->dtype || w->shape.data[0] != x->shape.data[1] ||
           y->shape.data[0] != x->shape.data[0] || y->shape.data[1] != w->shape.data[1];
}

static int bare(const cop_tensor *x, const cop_tensor *w, cop_tensor *y)
{
    (void)x, (void)w, (void)y;
    return 0;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int (*volatile op)(const cop_tensor *, const cop_tensor *, cop_tensor *) = OP_NAMED(argv[1]);
    const int64_t dims[] = {64, 64};
    cop_tensor x = cop_make_tensor(COP_DTYPE_FLOAT32, COP_FORMAT_ND, dims, 2), y = x;
    int result = 0;
    for (long calls = strtol(argv[2], NULL, 10); calls > 0; calls--)
        result |= op(&x, &x, &y);
    return result != 0;
}
