// RUN: front-ends.sh %s -DCOP_AUTO_INJECT
// RUN: status 1 check-op-params check %s -- -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_cann8 | grep "layout of 'fine' has no 'format = ...', and cop_profile_cann8 requires"
// RUN: status 1 check-op-params check %s -- -DCOP_AUTO_INJECT -DCOP_PROFILE=strict | grep "layout of 'fine' has no 'format = ...', and strict requires"
#include <check_op_params.h>

#define TENSOR(name) struct name { int rank, dim[4], *far; float scale; void *data; }
TENSOR(a); TENSOR(b); TENSOR(c); TENSOR(d); TENSOR(e); TENSOR(f); TENSOR(g); TENSOR(h); TENSOR(fine);
const cop_profile strict = {.size = sizeof(cop_profile), .required_fields = COP_FIELD_ALL, .max_rank = 4};

// CHECK: :[[@LINE+1]]:1: [[ERROR]]: the layout of 'a' has no 'shape = ...'
COP_TENSOR_LAYOUT(struct a, dtype = int8);
// CHECK: :[[@LINE+1]]:48: [[ERROR]]: the layout of 'b' has the unknown key 'type'
COP_TENSOR_LAYOUT(struct b, shape = self->dim, type = int8);
// CHECK: :[[@LINE+1]]:{{.*}} [[ERROR]]: the layout of 'c' has 'shape = self->dim[:self->rnak]', which {{.*}}'rnak'
COP_TENSOR_LAYOUT(struct c, shape = self->dim[:self->rnak]);
// CHECK: :[[@LINE+1]]:37: [[ERROR]]: {{.*}} does not say how many dims there are; write 'self->far[:rank]'
COP_TENSOR_LAYOUT(struct d, shape = self->far);
// CHECK: :[[@LINE+1]]:50: [[ERROR]]: {{.*}} 'self->scale'
COP_TENSOR_LAYOUT(struct e, shape = [self->rank, self->scale]);
// CHECK: :[[@LINE+1]]:56: [[ERROR]]: {{.*}}flaot32
COP_TENSOR_LAYOUT(struct f, shape = self->dim, dtype = flaot32);
// CHECK: :[[@LINE+1]]:55: [[ERROR]]: {{.*}} a pointer
COP_TENSOR_LAYOUT(struct g, shape = self->dim, data = self->rank);
// CHECK: :[[@LINE+1]]:{{.*}} [[ERROR]]: {{.*}} more dims than the array holds
COP_TENSOR_LAYOUT(struct h, shape = self->dim[:5]);
COP_TENSOR_LAYOUT(struct fine, shape = self->dim[:self->rank], dtype = int8, data = self->data);
// CHECK: :[[@LINE+1]]:1: [[ERROR]]: the layout of 'fine' has a type that is a tensor type already
COP_TENSOR_LAYOUT(struct fine, shape = self->dim);

// The ops of a wrong layout add no finding.
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2)) int first(const struct c *x) { return 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT) int second(const struct c *x) { return 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT) int third(const struct fine *x) { return 0; }
