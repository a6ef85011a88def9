// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
#define ONE CHECK_OP_PARAMS(REQUIRED_INPUT)

// CHECK: :[[@LINE+1]]:1: [[ERROR]]: this annotation is not on a function{{.*}} [op-params-misplaced]
CHECK_OP_PARAMS(REQUIRED_INPUT) int variable;
// CHECK: :[[@LINE+1]]:1: {{.*}} is not on a function
ONE struct s { int field; };
// CHECK: :[[@LINE+1]]:1: {{.*}} is not on a function
ONE int (*pointer)(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:1: {{.*}} is not on a function
ONE typedef int signature(const cop_tensor *x);

int late(const cop_tensor *x) { return 0; }
// CHECK: :[[@LINE+1]]:1: {{.*}} the annotation of 'late' comes after its definition
ONE int late(const cop_tensor *x);

// CHECK: :[[@LINE+1]]:9: {{.*}} 'variadic' cannot be an op: it is variadic
ONE int variadic(const cop_tensor *x, ...);
// CHECK: :[[@LINE+1]]:{{.*}} it is declared with 'pure'
ONE __attribute__((pure)) int is_pure(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:{{.*}} it is declared with 'const'
ONE int is_const(const cop_tensor *x) __attribute__((const));
// CHECK: :[[@LINE+1]]:{{.*}} it is declared with 'alias'
ONE int other_name(const cop_tensor *x) __attribute__((alias("late")));
// CHECK: :[[@LINE+1]]:{{.*}} 'stops' cannot be an op: it never returns
ONE _Noreturn void stops(const cop_tensor *x);
// CHECK: :[[@LINE+1]]:{{.*}} 'halts' cannot be an op: it never returns
ONE __attribute__((noreturn)) void halts(const cop_tensor *x);

/* CHECK_OP_PARAMS(REQUIRED_INPUT) in a comment, a string, a skipped branch or a dropped argument */
const char *text = "CHECK_OP_PARAMS(REQUIRED_INPUT)";
#if 0
ONE int skipped;
#endif
#define DROP(x)
DROP(ONE)
void outer(void) { ONE int local(const cop_tensor *x); }
static inline ONE int within(const cop_tensor *x) { return 0; }
CHECK_OP_PARAMS(REQUIRED_POINTER) int takes(void (*stop)(void) __attribute__((noreturn)));
