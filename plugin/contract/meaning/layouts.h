/* What a COP_TENSOR_LAYOUT means. It is worked out once, and is either sound or has one problem. */
#ifndef CONTRACT_LAYOUTS_H
#define CONTRACT_LAYOUTS_H

#include "contract/meaning/contract.h"

#define LAYOUT_MACRO "COP_TENSOR_LAYOUT"

typedef enum { LAYOUT_SHAPE, LAYOUT_DTYPE, LAYOUT_FORMAT, LAYOUT_DATA, LAYOUT_KEY_COUNT } LayoutKey;

extern const struct LayoutKeyText {
    const char *name, *meaning;
} LAYOUT_KEYS[LAYOUT_KEY_COUNT];

typedef struct TensorLayout {
    ExprContext context; /* its one parameter is `self` */
    Argument arguments[LAYOUT_KEY_COUNT];

    /* The dims are in an array or behind a pointer; or else they are the axes. Without a rank, they
     * are all of the array. */
    Expr *dims, *rank;
    Exprs axes;
    Expr *dtype, *format, *data; /* each may be NULL */
    Strings names;               /* that it takes from the scope where it stands */

    const char *problem; /* if it is set, the layout is that of a scalar */
    Span span;           /* of the problem */
} TensorLayout;

/* NULL unless the type has one. */
const TensorLayout *layout_of(Unit *unit, const Type *type);

/* That of one declaration, which need not be the first for its type. NULL for a view. */
const TensorLayout *layout_declared(Unit *unit, TensorType *own);

/* The problem of a layout that lacks a field which the profile requires, or NULL. */
const char *lack_under(Arena *arena, const TensorLayout *layout, const cop_profile *profile,
                       const char *profile_name);

/* A format that is worked out from the dims is unset where the shape is. */
void unset_what_needs_shape(Unit *unit, ParamContract *subject);

#endif
