// RUN: %lint %s
// RUN: check-op-params check %s -- -DCOP_AUTO_INJECT | count 0
// RUN: check-op-params check %s -- -fplugin=/anywhere/CheckOpParams.so | count 0
#include <check_op_params.h>
#define ONE CHECK_OP_PARAMS(REQUIRED_INPUT)

// CHECK: :[[@LINE+1]]:9: warning: op 'bare' has no stub{{.*}} [op-params-missing-stub]
ONE int bare(const cop_tensor *x) { return 0; }

#define DEFINE(name) ONE int name(const cop_tensor *x) { return 0; }
// CHECK: :[[@LINE+1]]:8: warning: op 'made' is not guarded, and a macro defines it{{.*}}'check-op-params cc'
DEFINE(made)

CHECK_OP_PARAMS() // A suppressed error does not make an op look guarded.
// CHECK: :[[@LINE+1]]:5: warning: op 'hidden' is not guarded, and cannot be
int hidden(int n) { return n; } // NOLINT(op-params-arity)

ONE int declared(const cop_tensor *x);
ONE int stubbed(const cop_tensor *x)
{
    COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE);
    return 0;
}
