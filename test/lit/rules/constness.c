// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define UNARY CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT) int

// The names are swapped too, but that is the same fault.
// CHECK: :[[@LINE+1]]:42: warning: parameter 'x' of 'a' is a const output beside a non-const input{{.*}} [op-params-constness]
UNARY a(cop_tensor *y, const cop_tensor *x);

UNARY all_const(const cop_tensor *x, const cop_tensor *y);
UNARY none_const(cop_tensor *x, cop_tensor *y);
UNARY const_pointer(cop_tensor *x, cop_tensor *const y);
CHECK_OP_PARAMS(REQUIRED_INPUT, DYNAMIC_OUTPUT) int split(cop_tensor *x, const cop_tensor_list *ys);
