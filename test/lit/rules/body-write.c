// RUN: echo 'rules: {op-params-body-write: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_generic %cflags
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "blob.h"

CHECK_OP_PARAMS(REQUIRED_OUTPUT) int fill(struct blob *y);
static void clear(float *at, int n) { while (n--) *at++ = 0; }
#define BOTH CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_OUTPUT)
#define ARGS (struct blob *x, struct blob *y)

// CHECK: :[[@LINE+2]]:{{.*}}warning: input 'x' of 'helper' has its data written here [op-params-body-write]
// CHECK: note: work on a copy, or make it REQUIRED_OUTPUT
BOTH int helper ARGS { clear(x->data, 4); return 0; }
// CHECK: :[[@LINE+1]]:{{.*}}of 'copied' has its data
BOTH int copied ARGS { memcpy(x->data, y->data, 4); return 0; }
// CHECK: :[[@LINE+1]]:{{.*}}has its descriptor
BOTH int reshaped ARGS { x->dim[0] = 1; return 0; }
// CHECK: :[[@LINE+1]]:{{.*}}is passed to an op as its output
BOTH int passed ARGS { return fill(x); }

// CHECK: :[[@LINE+1]]:{{.*}}of 'scanning' has its data
BOTH int scanning ARGS { for (char *c = x->data; x->rank == 1 && c < (char *)x->data + x->dim[0] && *c; c++) *c = 1; return 0; }
// CHECK: :[[@LINE+1]]:{{.*}}input 'in' of 'buffer' has its data
CHECK_OP_PARAMS(REQUIRED_INPUT(length = 4)) int buffer(float *in) { return (int)(in[3] = 0); }

static int by_value(struct blob copy) { return copy.rank = 1; }
BOTH int own_copy ARGS { return by_value(*x); }
BOTH int in_place ARGS { if (x == y) clear(x->data, 4); return 0; }
BOTH int output ARGS { struct blob *to = x; to = y; clear(to->data, 4); return 0; }
