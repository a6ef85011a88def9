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

// A comment in a macro's definition covers its uses. Only a star is special in a glob.
#define QUIET(name) CHECK_OP_PARAMS(KERNEL_NAME) int name(const char *mode); // NOLINT(op-params-kernel*)
#define OUTER(name) QUIET(name)
QUIET(by_macro)
OUTER(by_outer_macro)
#define SIZE 4 // NOLINT
#define LOUD(name) CHECK_OP_PARAMS(KERNEL_NAME) int name(const char mode[SIZE]);
// CHECK: :[[#@LINE+1]]:{{.*}}op-params-kernel-name
LOUD(beside_a_constant)
// CHECK: :[[#@LINE+1]]:{{.*}}op-params-kernel-name
CHECK_OP_PARAMS(KERNEL_NAME) int no_glob(const char *mode); // NOLINT(op-params-kernel-nam?)
