// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
int twice(int);

// CHECK: :[[@LINE+1]]:64: [[ERROR]]: {{.*}}did you mean 'rows'?{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [rows, 2]), where = 1 < rwos) int op0(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:47: [[ERROR]]: {{.*}}did you mean 'float16'?{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = {int8, flaot16})) int op1(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:43: [[ERROR]]: {{.*}}did you mean 'rank'?{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT, where = x.rnak > 1) int op2(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:39: [[ERROR]]: {{.*}}can never hold{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 1, shape = [..., h, w])) int op3(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:54: [[ERROR]]: {{.*}}can never hold{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(above = 1, below = 2)) int op4(int n);
// CHECK: :[[@LINE+1]]:44: [[ERROR]]: {{.*}}repeats its key{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 1, min = 2)) int op5(int n);
// CHECK: :[[@LINE+1]]:36: [[ERROR]]: {{.*}}does not suit REQUIRED_ATTR_BOOL{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_ATTR_BOOL(min = 1)) int op6(bool b);
// CHECK: :[[@LINE+1]]:40: [[ERROR]]: {{.*}}needs a length{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(min = 1)) int op7(const int *v);
// CHECK: :[[@LINE+1]]:53: [[ERROR]]: {{.*}}which no pattern binds{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [x.shape..., k])) int op8(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:56: [[ERROR]]: {{.*}}reads what is unset{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = unset), where = x.dtype != 0) int op9(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:61: [[ERROR]]: {{.*}}reads what is unset{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [unset, _]), where = x.size > 0) int op10(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:47: [[ERROR]]: {{.*}}as argument 1{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT, where = twice(x.shape)) int op11(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:41: [[ERROR]]: {{.*}}expected window(size{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_INPUT, where = window(1, 2) > 0) int op12(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:55: [[ERROR]]: {{.*}}REQUIRED_INPUT expects{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_ATTR_INT, y = REQUIRED_INPUT(at = n)) int op13(int n);
// CHECK: :[[@LINE+1]]:49: [[ERROR]]: {{.*}}expected 'int'{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_ATTR_INT, on_failure = "no") int op14(int n) { return n; }

CHECK_OP_PARAMS(REQUIRED_ATTR_FLOAT(above = 1, below = 2)) int between(float p);
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = {1, 2}, shape = [unset, _]), where = x.shape[-1] > x.rank) int set_dim(const cop_tensor *x);
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [a])) int renamed(const cop_tensor *x);
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [b])) int renamed(const cop_tensor *input);

// CHECK: :[[@LINE+1]]:41: [[ERROR]]: {{.*}}computes outside int64{{.*}} [op-params-contract]
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(max = UINT64_MAX / 2)) int half(uint64_t n);

// CHECK: :[[@LINE+1]]:{{.*}} 'where = strides != 0', which {{.*}}min
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = 2, where = strides != 0)) int elementwise(const int *strides);
