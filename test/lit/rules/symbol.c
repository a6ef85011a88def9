// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define depth 3

// CHECK: :[[@LINE+1]]:49: warning: {{.*}}did you mean 'height'?{{.*}} [op-params-symbol]
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [height, heigth])) int op0(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:41: warning: {{.*}}'depth' is a macro here{{.*}} [op-params-symbol]
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [depth])) int replaced(const cop_tensor *x) { return 0; }

CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [(depth), in_h, in_w, dim0, dim1, rows, cols])) int fine(const cop_tensor *x) { return 0; }
