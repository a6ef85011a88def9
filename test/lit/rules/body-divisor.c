// RUN: echo 'rules: {op-params-body-divisor: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_generic %cflags
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "blob.h"

struct options { int groups; };
static int steps(int size, int step) { return size / step; }

// CHECK: :[[@LINE+3]]:{{.*}}warning: attribute 'stride' of 'helper' may be 0, and is a divisor here [op-params-body-divisor]
// CHECK: note: it happens here, in 'steps'
// CHECK: note: test it, or add `min = 1` to 'stride'
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 0)) int helper(int stride) { return steps(8, stride); }
// CHECK: :[[@LINE+1]]:{{.*}}may have p->groups == 0
CHECK_OP_PARAMS(REQUIRED_POINTER) int field(const struct options *p) { int n = 8; n /= p->groups; return n; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'dims'
// CHECK: note: test it, or add `where = {{x.size|x.shape\[0\] \* x.shape\[1\]}} > 0`
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2)) int dims(const struct blob *x) { return 8 % (x->dim[0] * x->dim[1]); }

struct node { struct options *typed; void *state; };
// CHECK: :[[@LINE+2]]:{{.*}}may have n->typed->groups == 0
// CHECK: note: test it, or add `where = n->typed->groups != 0`
CHECK_OP_PARAMS(REQUIRED_POINTER) int far(struct node *n) { return 8 / n->typed->groups; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'cast'
// CHECK: note: test it, or add `where = ((const struct options *)n->state)->groups != 0`
CHECK_OP_PARAMS(REQUIRED_POINTER) int cast(struct node *n) { const struct options *p = n->state; return 8 / p->groups; }
// CHECK: :[[@LINE+1]]:{{.*}}may have n - 1 == 0
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(min = 1)) int difference(int n) { return 8 / (n - 1); }
// CHECK: :[[@LINE+2]]:{{.*}}an element of input 'v' of 'element' may be 0
// CHECK: note: with v = {0}, n = 1
CHECK_OP_PARAMS(REQUIRED_INPUT(length = n, min = 0), REQUIRED_ATTR_INT) int element(const int *v, int n) { return n ? 8 / v[n - 1] : 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_INT, where = 8 % n == 0) int implied(int n) { return 8 / n; }
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int clamped(int n) { return 8 / (n > 1 ? n : 1); }
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int real(int n) { return 8.0f / n > 1; }
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = 2, min = 1)) int list(cop_int_list s) { return (int)(8 / s.data[1]); }
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2))
int checked(const struct blob *x) { for (int i = 0; i < x->rank; i++) if (x->dim[i] < 1) return -1; return 8 / x->dim[1]; }
static void fail(int *error) { *error = 1; }
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int flag_in_memory(int n) { int e = 0; if (!n) fail(&e); return e ? -1 : 8 / n; }
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int last_round(int n) { for (int i = 0; i < 4; i++) if (i == 3 && !n) return -1; return 8 / n; }
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int carried(int n) { for (int i = 0, k = 0; i < 2; i++) { if (k) return 8 / n; k = n; } return 0; }
