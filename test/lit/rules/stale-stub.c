// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define ONE CHECK_OP_PARAMS(REQUIRED_INPUT)

ONE int renamed(const cop_tensor *features)
{
    // CHECK: :[[@LINE+1]]:5: [[ERROR]]: the stub of 'renamed' no longer matches{{.*}} [op-params-stale-stub]
    COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE);
    return 0;
}

ONE int late(const cop_tensor *x)
{
    size_t rank = x->shape.size;
    // CHECK: :[[@LINE+1]]:5: {{.*}} the stub of 'late' is not the first statement
    COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE);
    return (int)rank;
}

int orphan(const cop_tensor *x)
{
    // CHECK: :[[@LINE+1]]:5: {{.*}} 'orphan' has a stub but no annotation
    COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE);
    return 0;
}

ONE int fresh(const cop_tensor *x)
{
    __label__ done;
    COP_GUARD ( COP_ARG(REQUIRED_INPUT,x,   /* reformatted */
        tensor) , COP_ELSE_RETURN_CODE ) ;
done:
    return 0;
}
