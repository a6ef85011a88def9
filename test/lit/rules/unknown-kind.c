// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>

// CHECK: :[[@LINE+1]]:17: [[ERROR]]: unknown kind 'OPTIONAL_INPUT' in the annotation of 'a'; did you mean OPTION_INPUT? [op-params-unknown-kind]
CHECK_OP_PARAMS(OPTIONAL_INPUT) int a(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:{{.*}} did you mean REQUIRED_ATTR_STR?
CHECK_OP_PARAMS(required_attr_string) int b(const char *s);
// CHECK: :[[@LINE+1]]:{{.*}} unknown kind 'dict' {{.*}} 'check-op-params explain' lists the kinds
CHECK_OP_PARAMS(dict) int c(const cop_tensor *x, int not_also_arity);
// CHECK: :[[@LINE+1]]:31: {{.*}} unknown key 'lenght' of DYNAMIC_INPUT; did you mean 'length'?
CHECK_OP_PARAMS(DYNAMIC_INPUT(lenght = n), REQUIRED_ATTR_INT) int d(cop_tensor **xs, int n);
// CHECK: :[[@LINE+1]]:{{.*}} unknown key 'layout' of REQUIRED_INPUT; 'check-op-params explain' lists the keys
CHECK_OP_PARAMS(REQUIRED_INPUT(layout = NCHW)) int e(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:{{.*}} found 'profile = ...' outside a kind
CHECK_OP_PARAMS(REQUIRED_INPUT, profile = generic) int f(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:{{.*}} expected a comma after REQUIRED_INPUT, found 'REQUIRED_OUTPUT'
CHECK_OP_PARAMS(REQUIRED_INPUT REQUIRED_OUTPUT) int g(const cop_tensor *x, cop_tensor *y);
// CHECK: :[[@LINE+1]]:{{.*}} the annotation of 'h' has a stray comma
CHECK_OP_PARAMS(REQUIRED_INPUT,) int h(const cop_tensor *x);

#define KERNEL_NAME "mine"
#define EATEN CHECK_OP_PARAMS(COP_REQUIRED_INPUT, NAME)
#define NAME KERNEL_NAME
// CHECK: :[[@LINE+1]]:1: {{.*}} write the kind with COP_ before it
EATEN int i(const cop_tensor *x, const char *kernel_name);

#define WRAP(...) CHECK_OP_PARAMS(REQUIRED_INPUT, __VA_ARGS__)
CHECK_OP_PARAMS(COP_REQUIRED_INPUT, /* a, comment */ KERNEL_NAME) int j(const cop_tensor *x, const char *kernel_name);
WRAP(COP_KERNEL_NAME) int k(const cop_tensor *x, const char *kernel_name);
