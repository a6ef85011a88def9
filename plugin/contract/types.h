/* Which C types each kind accepts, and how a stub then checks them. */
#ifndef CONTRACT_TYPES_H
#define CONTRACT_TYPES_H

#include "model/unit.h"

/* What a type is to the kinds. */
typedef enum {
    SORT_OTHER,
    SORT_INTEGER,
    SORT_REAL,
    SORT_BOOL,
    SORT_CHAR,
    SORT_DTYPE,
    SORT_TENSOR,
    SORT_OWN_TENSOR, /* from COP_TENSOR_TYPE */
    SORT_INT_LIST,
    SORT_FLOAT_LIST,
    SORT_BOOL_LIST,
    SORT_INT_LIST_LIST,
    SORT_TENSOR_LIST
} Sort;

/* How a parameter fits a kind. */
typedef struct {
    const char *form; /* its name in a stub; NULL if the type does not fit */
    Sort sort;
    unsigned pointers;   /* between the parameter and a value of that sort */
    const Type *element; /* that value's type */
    const char *view;    /* of a SORT_OWN_TENSOR */
} Fit;

Sort sort_of(const Unit *unit, const Type *type);
Fit fit_of(const Unit *unit, const Kind *kind, bool has_length, const Type *type);

/* Whether it fits with a length or without one. */
bool fits_somehow(const Unit *unit, const Kind *kind, const Type *type);

/* The COP_TENSOR_TYPE of this type, or NULL. */
const TensorType *own_tensor_type(const Unit *unit, const Type *type);

/* Whether the parameter is a tensor or a list of tensors, in any accepted form. */
bool type_holds_tensors(const Unit *unit, const Type *type);

/* Whether the tensors behind such a parameter cannot be written through it. */
bool type_has_const_tensors(const Unit *unit, const Type *type);

/* Finds a const output beside a non-const input in an op that has no error. */
bool find_inverted_constness(Unit *unit, const Op *op, size_t *input, size_t *output);

/* Any type that can count: also plain char, but not bool. */
bool type_is_integer(const Type *type);

/* A spelling without its qualifiers and its `struct`, `union` or `enum`, evenly spaced. */
const char *type_plain_name(Arena *arena, const char *spelling);

/* Looks through anonymous members too. Returns NULL if there is no such field. */
const Type *type_of_field(Unit *unit, const Type *record, const char *name);

#endif
