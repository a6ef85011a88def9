// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define BINARY CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_INPUT)

CHECK_OP_PARAMS(REQUIRED_INPUT) int a(const cop_tensor *x);
// CHECK: :[[@LINE+2]]:55: [[ERROR]]: parameter 'x' of 'a' is OPTION_INPUT here, but REQUIRED_INPUT in an earlier annotation [op-params-redeclaration]
// CHECK: :[[@LINE-2]]:17: note: the earlier kind is here
CHECK_OP_PARAMS(OPTION_INPUT) int a(const cop_tensor *x) { return 0; }

BINARY int b(const cop_tensor *lhs, const cop_tensor *rhs);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'rhs' of 'b' is number 1 here, but number 2 in the annotated declaration
int b(const cop_tensor *rhs, const cop_tensor *lhs) { return 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = 2)) int c(const int *pads);
// CHECK: :[[@LINE+1]]:{{.*}} is REQUIRED_ATTR_LIST_INT(length = 4) here, but REQUIRED_ATTR_LIST_INT(length = 2)
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = 4)) int c(const int *pads);

// Names may differ or shift, and an equal annotation may be repeated, even after the definition.
BINARY int shifted(const cop_tensor *x1, const cop_tensor *x2);
BINARY int shifted(const cop_tensor *x0, const cop_tensor *x1) { return 0; }
BINARY int shifted(const cop_tensor *, const cop_tensor *);
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = n), UNCHECKED) int renamed(const int *p, int n);
CHECK_OP_PARAMS(COP_REQUIRED_ATTR_LIST_INT(length = count), UNCHECKED) int renamed(const int *p, int count) { return 0; }
