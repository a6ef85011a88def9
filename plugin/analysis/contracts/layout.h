/* Where a tensor keeps its rank, its dims, its dtype and its data. For a user's type, its layout or
 * its view tells. */
#ifndef ANALYSIS_LAYOUT_H
#define ANALYSIS_LAYOUT_H

#include "analysis/summaries/summary.h"

enum { MOST_AXES = 8 };

/* A part that the view hides behind other code is NULL. */
typedef struct {
    const Symbolic *rank, *dtype, *format, *data;

    /* The dims are the elements of an array, or else each has a formula. */
    const Symbolic *dims;
    Scalar dim_type;
    Symbolics axes;
} Layout;

/* The view's definition, else a declaration of it, else NULL. */
Function *view_of(Unit *unit, const TensorType *own);

/* Of a function that says where a tensor keeps things, and that another file may define. Its
 * definition here may be NULL. The result is NULL unless the function could be followed. */
const Summary *summary_anywhere(Unit *unit, Function *definition, const char *name);

/* `type` is a tensor type, and `tensor` a pointer to one, or a handle. */
Layout layout_at(Unit *unit, const Type *type, const Symbolic *tensor);

/* The rank that every tensor of the type has, if it is at most MOST_AXES; else `otherwise`. */
int64_t fixed_rank(const Layout *layout, int64_t otherwise);

/* NULL if it is not known. */
const Symbolic *dim_at(Algebra *algebra, const Layout *layout, const Symbolic *axis);

/* Each dim without its conversions. Empty unless the rank is fixed. */
Symbolics fixed_dims(Algebra *algebra, const Layout *layout);

/* The axis of the dim at this address, or NULL if it holds none. */
const Symbolic *axis_at(Algebra *algebra, const Layout *layout, const Symbolic *address);

/* The index of the element at this address, or NULL if it is not in the array. */
const Symbolic *index_in(Algebra *algebra, const Symbolic *array, const Symbolic *address);

#endif
