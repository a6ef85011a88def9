// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define BAD CHECK_OP_PARAMS(KERNEL_NAME) int

BAD a(const char *mode); // NOLINT
BAD b(const char *mode); /* NOLINT(misc-other, op-params-kernel-*): a reason */
// NOLINTNEXTLINE(op-params-kernel-name)
BAD c(const char *mode);
// NOLINTBEGIN(op-params-*)
BAD d(const char *mode);
// NOLINTEND(op-params-*)

// CHECK: :[[@LINE+1]]:{{.*}} of 'e'
BAD e(const char *mode); // NOLINT(op-params-arity)
// CHECK: :[[@LINE+1]]:{{.*}} of 'f'
BAD f(const char *mode); // NOLINT()
