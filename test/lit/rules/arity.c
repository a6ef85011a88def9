// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>

// CHECK: :[[@LINE+3]]:60: [[ERROR]]: parameter 'alg' of 'matmul' has no kind: 3 kinds for 4 parameters [op-params-arity]
// CHECK: :[[@LINE+1]]:50: note: insert a kind before KERNEL_NAME, such as REQUIRED_ATTR_STR
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME)
int matmul(const cop_tensor *x, cop_tensor *y, const char *alg, const char *kernel_name);

// One kind that is left out does not flag the parameters after it.
// CHECK: :[[@LINE+2]]:{{.*}} parameter 'bias' of 'conv' has no kind: 4 kinds for 5
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT, REQUIRED_ATTR_INT, REQUIRED_ATTR_FLOAT)
int conv(const cop_tensor *x, const cop_tensor *bias, cop_tensor *y, int group, float scale);

// CHECK: :[[@LINE+1]]:33: [[ERROR]]: kind REQUIRED_ATTR_INT of 'extra' has no parameter: 3 kinds for 2 parameters
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_ATTR_INT, REQUIRED_OUTPUT)
int extra(const cop_tensor *x, cop_tensor *y);

// CHECK: :[[@LINE+2]]:{{.*}} parameter 1 of 'unnamed' has no kind: 0 kinds for 1 parameter [
CHECK_OP_PARAMS()
int unnamed(int);

#define X4 UNCHECKED, UNCHECKED, UNCHECKED, UNCHECKED
#define X32 X4, X4, X4, X4, X4, X4, X4, X4
#define X256 X32, X32, X32, X32, X32, X32, X32, X32
#define P4 int, int, int, int
#define P32 P4, P4, P4, P4, P4, P4, P4, P4
#define P256 P32, P32, P32, P32, P32, P32, P32, P32
CHECK_OP_PARAMS(X256) int at_limit(P256);
// CHECK: :[[@LINE+1]]:1: [[ERROR]]: 'past_limit' has more than the limit of 256 kinds
CHECK_OP_PARAMS(X256, UNCHECKED) int past_limit(P256, int);

#define W4 where = n, where = n, where = n, where = n
#define W32 W4, W4, W4, W4, W4, W4, W4, W4
#define W256 W32, W32, W32, W32, W32, W32, W32, W32
CHECK_OP_PARAMS(UNCHECKED, W256, W256, W256, W256) int many(int n);
// CHECK: :[[@LINE+1]]:1: [[ERROR]]: 'too_many' has more than the limit of 1024 clauses, of which each 'where' is one
CHECK_OP_PARAMS(UNCHECKED, W256, W256, W256, W256, where = n) int too_many(int n);

#define NOTHING
#define UNARY REQUIRED_INPUT, REQUIRED_OUTPUT
CHECK_OP_PARAMS() int none(void);
CHECK_OP_PARAMS(NOTHING) int none_by_macro(void);
CHECK_OP_PARAMS(UNARY, UNCHECKED) int by_macro(const cop_tensor *x, cop_tensor *y, int n);
