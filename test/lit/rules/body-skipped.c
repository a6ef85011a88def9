// RUN: check-op-params check %s --rule body-divisor=warning -- -DCOP_AUTO_INJECT | FileCheck %s --implicit-check-not=warning:
// RUN: check-op-params check %s -- -DCOP_AUTO_INJECT | count 0
#include <check_op_params.h>

// CHECK: :[[@LINE+2]]:5: warning: the body of 'knot' is too large or too tangled to follow, {{.*}} [op-params-body-skipped]
CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
int knot(int n) { int s = 64 / n; if (n > 3) goto in; while (n-- > 0) { s++; in: s++; } return s; }

CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 1))
int plain(int n) { return 64 / n; }
