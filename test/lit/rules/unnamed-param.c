// RUN: %lint %s -DCOP_AUTO_INJECT -std=c2x
#include <check_op_params.h>

// CHECK: :[[@LINE+1]]:39: [[ERROR]]: parameter 1 of 'a' has no name in the definition; its guard needs one [op-params-unnamed-param]
CHECK_OP_PARAMS(REQUIRED_INPUT) int a(const cop_tensor *) { return 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = n), UNCHECKED) int b(const int *pads, int n);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 2 of 'b' has no name
int b(const int *pads, int) { return 0; }

CHECK_OP_PARAMS(REQUIRED_INPUT) int prototype(const cop_tensor *);
CHECK_OP_PARAMS(UNCHECKED) int unchecked(int) { return 0; }
