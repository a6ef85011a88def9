// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define OP CHECK_OP_PARAMS()
typedef enum { OK, BAD } status;
typedef status alias;

// CHECK: :[[@LINE+2]]:11: [[ERROR]]: 'a' returns 'size_t', which has no value for a refused call [op-params-failure-value]
// CHECK: note: before the op, name one: COP_FAILURE_VALUE(size_t, value);
OP size_t a(void) { return 0; }
// CHECK: :[[@LINE+1]]:{{.*}} returns 'int16_t'
OP int16_t b(void) { return 0; }
// CHECK: :[[@LINE+1]]:{{.*}} returns 'status'
OP status too_early(void) { return OK; }

OP status declared_early(void);
COP_FAILURE_VALUE(status, BAD);
COP_FAILURE_VALUE(unsigned, 0);
status declared_early(void) { return OK; }
OP unsigned int spelt_otherwise(void) { return 0; }

// The type matches as it is written.
// CHECK: :[[@LINE+1]]:{{.*}} returns 'alias'
OP alias c(void) { return OK; }

OP int64_t d(void) { return 0; }
OP bool e(void) { return true; }
OP void f(void) {}
OP const char *g(void) { return ""; }
OP float only_declared(void);

// CHECK: :[[@LINE+1]]:{{.*}} parameter 'BAD' of 'hides' hides a name in its failure value
CHECK_OP_PARAMS(UNCHECKED) status hides(int BAD) { return OK; }
