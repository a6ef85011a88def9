// RUN: echo 'names: {input: [operand], output: [sink]}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define T cop_tensor *
#define UNARY CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT) int
#define BINARY CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_INPUT, REQUIRED_OUTPUT) int

// CHECK: :[[@LINE+1]]:11: warning: parameter 'y' of 'a' is an input and 'x' an output, but their names say the opposite [op-params-param-name]
UNARY a(T y, T x);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'dst' of 'b' is an input and 'src' an output
UNARY b(T dst, T src);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'outputY' of 'c' is an input, but is named like an output
BINARY c(T x, T outputY, T out);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'input_b' of 'd' is an output, but is named like an input
UNARY d(T input_a, T input_b);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'sink' of 'e' is an input
UNARY e(T sink, T left_operand);

UNARY in_definition(T, T);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'output' of 'in_definition'
int in_definition(T output, T input) { return 0; }

BINARY add(T x, T y, T z);
BINARY mse(T x, T y, T loss);
BINARY solve(T a, T b, T x);
BINARY relu_backward(T grad_output, T output, T input_grad);
BINARY conv_backprop(T out_backprop, T filter, T y);
BINARY resize(T images, T output_size, T y);
BINARY sqrt_grad(T y, T dy, T z);
BINARY lookup(T layout, T indices, T inverse);
BINARY sigmoid_grad(T y, T dy, T input_grad);
UNARY pad(T x, T padded_input);
UNARY decode(T z, T x_hat);
UNARY assign(T var, T var_out);

CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT) int tanh_backward(cop_tensor *delta_out, cop_tensor *delta_in);
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT) int skip_add(cop_tensor *res_branch, cop_tensor *sum);
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT) int undo(cop_tensor *y, cop_tensor *x) { x->dtype = y->dtype; return 0; }
