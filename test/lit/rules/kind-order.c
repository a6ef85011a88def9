// RUN: check-op-params check %s -- -DCOP_AUTO_INJECT | count 0
// RUN: echo 'rules: {op-params-kind-order: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>

// CHECK: :[[@LINE+2]]:40: warning: parameter 'x' of 'a' is an input after an output; expected inputs, then outputs, then attributes [op-params-kind-order]
CHECK_OP_PARAMS(REQUIRED_OUTPUT, REQUIRED_INPUT, REQUIRED_INPUT)
int a(cop_tensor *y, const cop_tensor *x, const cop_tensor *w);

CHECK_OP_PARAMS(REQUIRED_POINTER, REQUIRED_INPUT, UNCHECKED, REQUIRED_OUTPUT, KERNEL_NAME, OPTION_ATTR_STR)
int b(void *context, const cop_tensor *x, int flags, cop_tensor *y, const char *kernel_name, const char *mode);
