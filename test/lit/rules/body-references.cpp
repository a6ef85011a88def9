// What is written through a reference is not followed, so nothing is concluded from such a body.
// RUN: check-op-params check --analyze %s -- -DCOP_AUTO_INJECT | FileCheck %s --implicit-check-not=warning:
#include <check_op_params.h>

static void zero(int &n) { n = 0; }
static int least(const int &a, const int &b) { return a < b ? a : b; }
// CHECK: warning: the body of 'passes' is too
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = 1)) void passes(float *y) { int a = 5; zero(a); y[a] = 0; }
// CHECK: warning: the body of 'binds' is too
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = 1)) void binds(float *y) { int a = 5, &b = a; b = 0; y[a] = 0; }
// CHECK: warning: output 'y' of 'reads' is written past
CHECK_OP_PARAMS(REQUIRED_OUTPUT(length = 1)) int reads(float *y) { int a = 5; y[1] = 0; return least(a, a); }
