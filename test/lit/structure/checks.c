// RUN: check-op-params dump %s | FileCheck %s --match-full-lines
#include <check_op_params.h>

// CHECK: tensor type {{.*}}struct row: shape = [self->n]
struct row { int n; };
COP_TENSOR_LAYOUT(struct row, shape = [self->n]);

// CHECK:      check pointer of 'x': x
// CHECK:      check kind of 'groups': groups
// CHECK:      scope, else E80009 of ''
// CHECK:        need groups != 0, or DIVIDES_BY_ZERO
// CHECK-NEXT:   need {{.*}}cop_dim_n{{.*}} % groups == 0, or UNMET
CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [n]), REQUIRED_ATTR_INT, where = n % groups == 0)
int split(const struct row *x, int groups);
