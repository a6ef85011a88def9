// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>

// CHECK: :[[@LINE+1]]:54: warning: parameter 'kernel_name' of 'a' is REQUIRED_ATTR_STR; expected KERNEL_NAME [op-params-kernel-name]
CHECK_OP_PARAMS(REQUIRED_ATTR_STR) int a(const char *kernel_name);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'kernelName' of 'swapped' is OPTION_ATTR_STR
CHECK_OP_PARAMS(KERNEL_NAME, OPTION_ATTR_STR) int swapped(const char *mode, const char *kernelName);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'padding' of 'b' is KERNEL_NAME, but is not named like
CHECK_OP_PARAMS(KERNEL_NAME) int b(const char *padding);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'other_name' of 'c' is a second KERNEL_NAME
CHECK_OP_PARAMS(KERNEL_NAME, KERNEL_NAME) int c(const char *other_name, const char *kernel_name);

CHECK_OP_PARAMS(KERNEL_NAME) int d(const char *name);
CHECK_OP_PARAMS(KERNEL_NAME) int e(const char *);
CHECK_OP_PARAMS(REQUIRED_ATTR_STR, REQUIRED_ATTR_INT) int f(const char *kernel_name_prefix, int kernel_name);
