// RUN: echo 'rules: {op-params-body-bounds: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_generic %cflags
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "blob.h"

struct options { int axis; };
struct node { struct blob *inputs[2]; };
#define ANY CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_POINTER)
#define ARGS (const struct blob *x, const struct options *p)

// CHECK: :[[@LINE+2]]:{{.*}}warning: input 'x' of 'fixed' has a dim read at index 1, while its rank may be 1 [op-params-body-bounds]
// CHECK: note: test it, or add `where = x.rank >= 4`
ANY int fixed ARGS { return x->dim[1] + x->dim[3]; }
// CHECK: :[[@LINE+2]]:{{.*}}index x.rank - 1, which may be -1, before the first
// CHECK: note: test it, or add `where = x.rank > 0`
ANY int last ARGS { return x->dim[x->rank - 1]; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'wraps'
// CHECK: note: test it, or add `where = p->axis < x.rank && x.rank >= -p->axis`
ANY int wraps ARGS { int a = p->axis; return x->dim[a < 0 ? a + x->rank : a]; }
// CHECK: :[[@LINE+2]]:{{.*}}of 'outer'
// CHECK: note: test it, or add `where = x.rank >= p->axis`
ANY int outer ARGS { int n = 1; for (int i = 0; i < p->axis; i++) n *= x->dim[i]; return n; }
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = n), REQUIRED_ATTR_INT)
// CHECK: :[[@LINE+1]]:{{.*}}attribute 'pads' of 'pads' has an element read at index 1, while its length may be
int pads(const int *pads, int n) { return pads[1]; }
CHECK_OP_PARAMS(REQUIRED_POINTER, x = REQUIRED_INPUT(at = node->inputs[0], rank = 2), w = REQUIRED_INPUT(at = node->inputs[1]))
// CHECK: :[[@LINE+1]]:{{.*}}input 'w' of 'parts'
int parts(struct node *node) { return node->inputs[0]->dim[1] + node->inputs[1]->dim[1]; }

ANY int each ARGS { int n = 1; for (int i = x->rank - 1; i >= 0; i--) n *= x->dim[i]; return n; }
ANY int until ARGS { int n = 1; for (int i = 0; i < 4; i++) { if (i == x->rank) break; n *= x->dim[i]; } return n; }
ANY int by_layout ARGS { return x->layout == 3 ? x->dim[3] : 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT, where = x.shape[2] > 0) int implied(const struct blob *x) { return x->dim[2]; }
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = 2, rank = 3)) int elements(struct blob **xs) { return xs[1]->dim[2]; }
CHECK_OP_PARAMS(REQUIRED_OUTPUT) int filled(struct blob *y) { y->rank = 2; y->dim[1] = 1; return y->dim[1]; }
static bool is_matrix(const struct blob *x) { return x->rank == 2; }
CHECK_OP_PARAMS(REQUIRED_INPUT(where = is_matrix(x))) int predicate(const struct blob *x) { return x->dim[1]; }
ANY int counts_down ARGS { int n = 0; if (x->rank == 2) for (int i = 2; i; i--) n += x->dim[i - 1]; return n; }
ANY int by_copy ARGS { struct blob copy = *x; return copy.rank < 2 ? 0 : x->dim[1]; }
ANY int by_bytes ARGS { return x->rank > 0 ? ((const char *)x->dim)[3] : 0; }

#include <check_op_params/dlpack.h>
// CHECK: :[[@LINE+1]]:{{.*}} of 'dlpack' has a dim read at index 2
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2)) int dlpack(const DLTensor *x) { return (int)x->shape[2]; }

// CHECK: :[[@LINE+2]]:{{.*}} 'written' has an element written at index 2, while its length may be 2
// CHECK: note: no clause can mend this
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = 2)) void written(int *pads) { pads[2] = 0; }
// CHECK: :[[@LINE+2]]:{{.*}} 'not_set' has a dim read here that is unset
// CHECK: note: test it, or take `unset` off the shape of 'x' and add `where = x.rank >= 2`
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = unset)) int not_set(const struct blob *x) { return x->dim[1]; }

// No least rank rules out a loop that goes one too far.
CHECK_OP_PARAMS(REQUIRED_INPUT(where = x.rank >= 5))
// CHECK: :[[@LINE+2]]:{{.*}} warning: {{.*}}'one_too_far'
// CHECK: note: no clause can mend this
int one_too_far(const cop_tensor *x) { int s = 0; for (size_t i = 0; i <= x->shape.size; i++) s += x->shape.data[i]; return s; }
