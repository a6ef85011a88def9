/* The functions of the runtime that clauses are computed with. Stubs call them by name, and the
 * checker through this table, so that both give one verdict. */
#ifndef CONTRACT_OPERATIONS_H
#define CONTRACT_OPERATIONS_H

#include "check_op_params.h"

/* What an operation takes before its values, or between them. */
typedef enum {
    TAKES_VALUES,
    TAKES_SIGN, /* between its two */
    TAKES_BUFFER,
    TAKES_PROFILE,
    TAKES_TENSORS /* a buffer, the profile and an adapter */
} Calling;

/* clang-format off */
#define OPERATIONS(X)                                                                              \
    X(skip, VALUES) X(no_items, VALUES) X(to_double, VALUES) X(to_float, VALUES)                   \
    X(truncate, VALUES)                 X(dtype_named, VALUES) X(size, VALUES) X(place, VALUES)    \
    X(at, VALUES) X(slice, VALUES) X(rest, VALUES) X(product, VALUES) X(sum, VALUES)               \
    X(window, VALUES) X(dtype, VALUES) X(format, VALUES) X(ori_format, VALUES)                     \
    X(math, SIGN) X(real_math, SIGN) X(compare_integers, SIGN) X(compare_reals, SIGN)              \
    X(compare_texts, SIGN) X(compare_lists, SIGN) X(compare_shapes, SIGN)                          \
    X(append, BUFFER) X(extend, BUFFER) X(known, BUFFER) X(broadcast, BUFFER) X(permute, BUFFER)   \
    X(reduce, BUFFER) X(replace, BUFFER)                                                           \
    X(shape, PROFILE) X(ori_shape, PROFILE) X(concat, TENSORS)
/* clang-format on */

#define OPERATION_ENUMERATOR(name, calling) OPERATION_##name,
typedef enum { OPERATIONS(OPERATION_ENUMERATOR) } OperationId;

enum { MOST_OPERANDS = 4 };

/* Without its cop_ and its last underscore. */
const char *operation_name(OperationId operation);
Calling operation_calling(OperationId operation);

/* A dim below 0 counts as dynamic, and tensors are cop_tensors. */
cop_value_ operation_apply(OperationId operation, int sign, cop_buffer_ *buffer,
                           const cop_value_ *values, size_t count);

#endif
