/* How dtypes bear on the C types through which data is used. */
#ifndef ANALYSIS_DTYPES_H
#define ANALYSIS_DTYPES_H

#include <check_op_params.h>

#include "analysis/symbolic/symbolic.h"

/* The dtype that data is taken for when it is used as a type, and all that suit that use. */
typedef struct {
    cop_dtype usual; /* absent for bytes, and for what is no number: any dtype suits those */
    uint64_t suitable;
} DtypeUse;

DtypeUse dtype_use(Scalar type);

/* What is used as uint16_t is most often a half, for which C has long had no type. */
uint64_t with_halves(uint64_t dtypes);

/* A set, as the value of a `dtype` clause. */
const char *dtypes_text(Arena *arena, uint64_t dtypes);

/* The type of an element, or one of the category TYPE_OTHER. */
Scalar scalar_of_dtype(int64_t dtype);

/* An element of data whose dtype is one of a set of integers. */
const Symbolic *datum_formula(Algebra *algebra, const Symbolic *data, const Symbolic *dtype,
                              uint64_t dtypes, const Symbolic *index);

/* What cop_dlpack_dtype_ gives for a code, a width and a number of lanes. */
const Symbolic *dlpack_dtype_formula(Algebra *algebra, const Symbolic *const *arguments);

#endif
