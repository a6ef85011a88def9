/* What the benchmarks of guards share: careful checks, as people write them. */
#ifndef BENCH_BY_HAND_H
#define BENCH_BY_HAND_H

#include <check_op_params.h>
#include <stdlib.h>
#include <string.h>

#define LIMIT (INT64_C(1) << 31)
#define OP_NAMED(name)                                                                             \
    (strcmp(name, "guarded") == 0 ? guarded : strcmp(name, "by-hand") == 0 ? by_hand : bare)

static inline bool is_good_shape(cop_int_list shape)
{
    int64_t total = 1;
    size_t axis = 0;
    for (; shape.data && shape.size <= 8 && axis < shape.size; axis++) {
        int64_t dim = shape.data[axis];
        if (dim < 0 || dim > LIMIT || total * dim > LIMIT)
            return false;
        total *= dim;
    }
    return shape.data && axis == shape.size;
}

static inline bool is_good_tensor(const cop_tensor *t)
{
    return t && is_good_shape(t->shape) && is_good_shape(t->ori_shape) &&
           t->format >= COP_FORMAT_ND && t->format <= COP_FORMAT_ND_RNN_BIAS &&
           t->ori_format >= COP_FORMAT_ND && t->ori_format <= COP_FORMAT_ND_RNN_BIAS &&
           t->dtype >= COP_DTYPE_INT8 && t->dtype <= COP_DTYPE_FLOAT64;
}

#endif
