// RUN: echo 'rules: {op-params-body-null: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_generic %cflags
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "blob.h"

struct options { bool has_bias; float scale; };
CHECK_OP_PARAMS(REQUIRED_INPUT) int needs(const struct blob *x);
int unknown(const struct blob *x);
static int rank_of(const struct blob *x) { return x->rank; }
static int deep(const struct blob *x, int n) { return n ? deep(x, n - 1) : rank_of(x); }
#define OPTIONAL CHECK_OP_PARAMS(OPTION_INPUT, REQUIRED_POINTER)
#define ARGS (const struct blob *bias, const struct options *p)

// CHECK: :[[@LINE+3]]:{{.*}}warning: optional input 'bias' of 'flag' may be NULL here [op-params-body-null]
// CHECK: note: when 'p->has_bias' is true
// CHECK: note: test it, or add `where = !p->has_bias || bias`
OPTIONAL int flag ARGS { return p->has_bias ? bias->rank + bias->dim[0] : 0; }
// CHECK: :[[@LINE+4]]:{{.*}}and 'deep' follows it
// CHECK: note: through this call in 'deep'
// CHECK: note: it happens here, in 'rank_of'
// CHECK: note: test it, or make 'bias' REQUIRED_INPUT
OPTIONAL int callee ARGS { return deep(bias, 0); }
// CHECK: :[[@LINE+1]]:{{.*}}and 'needs' requires it
OPTIONAL int op ARGS { return needs(bias); }
// CHECK: :[[@LINE+1]]:{{.*}}of 'jump'
OPTIONAL int jump ARGS { if (!bias) goto out; return 0; out: return bias->rank; }
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = n, nullable = true), REQUIRED_ATTR_INT)
// CHECK: :[[@LINE+1]]:{{.*}}an element of input 'xs'
int list(struct blob **xs, int n) { return n > 0 ? xs[n - 1]->rank : 0; }

CHECK_OP_PARAMS(OPTION_INPUT, REQUIRED_POINTER, where = !p->has_bias || bias)
int promised ARGS { return p->has_bias ? bias->rank : 0; }
OPTIONAL int remembered ARGS { int has = 0; if (bias) has = 2; return has > 1 ? bias->rank : 0; }
OPTIONAL int asserted ARGS { assert(bias); return bias->rank; }
OPTIONAL int asks_unknown ARGS { return unknown(bias) ? bias->rank : 0; }
OPTIONAL int by_reals ARGS { if (p->scale > 0 && !bias) return -1; return p->scale > 1 ? bias->rank : 0; }
OPTIONAL int in_a_loop ARGS { for (int i = 0; i < 2; i++) if (!bias) return -1; return bias->rank; }
OPTIONAL int in_memory ARGS { struct options own = {bias != NULL}; return own.has_bias ? bias->rank : 0; }
OPTIONAL int carried ARGS { int seen = 0, sum = 0; for (int i = 0; i < 3; i++) { if (seen) sum += bias->rank; seen = !!bias; } return sum; }

// A clause that ties two values to a third hides nothing.
CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = float32), REQUIRED_INPUT(dtype = a.dtype), REQUIRED_INPUT(dtype = b.dtype), OPTION_INPUT)
// CHECK: :[[@LINE+1]]:{{.*}} optional input 'bias' of 'tied' may be NULL here
int tied(const cop_tensor *a, const cop_tensor *b, const cop_tensor *c, const cop_tensor *bias) { return bias->dtype; }
