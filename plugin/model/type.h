/* C types, as far as the rules need them. */
#ifndef MODEL_TYPE_H
#define MODEL_TYPE_H

#include <stdint.h>

#include "support/text.h"

typedef enum {
    TYPE_OTHER,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR, /* plain char */
    TYPE_INTEGER,
    TYPE_ENUM,
    TYPE_REAL,    /* float or double */
    TYPE_POINTER, /* or an array */
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_FUNCTION
} TypeCategory;

/* A C++ reference is the type that it refers to. Types live as long as their unit. */
typedef struct Type {
    TypeCategory category;
    const char *spelling;  /* as written */
    const char *canonical; /* without typedefs */
    bool is_const, is_volatile, is_signed, is_array;
    bool is_scoped;            /* a C++ `enum class` */
    bool is_incomplete;        /* so it has no size */
    unsigned bits;             /* of a number */
    size_t array_size;         /* 0 if unknown */
    const struct Type *target; /* of a pointer; the result of a function */

    VEC(const struct Type *) params; /* of a function */
    bool takes_more;                 /* it is variadic, or has no prototype */

    const void *native; /* the reader's own */
} Type;

typedef struct {
    const char *name; /* "" for an anonymous member */
    const Type *type; /* of a bit-field: with its own width */
    bool is_bit_field;
    const char *file; /* the path of the one that declares it */
} Field;

typedef VEC(Field) Fields;

typedef struct {
    const char *name;
    int64_t value;
} Enumerator;

typedef VEC(Enumerator) Enumerators;

/* Any type that can count: also plain char, but not bool. */
bool type_is_integer(const Type *type);

/* Also a bool, a 16-bit real, and the like. */
bool type_is_arithmetic(const Type *type);

/* In bytes, of a number or an array of numbers; else 0. */
size_t type_size(const Type *type);

/* The canonical spelling without its qualifiers and its `struct`, `union` or `enum`. */
const char *type_tag(const Type *type);

/* A spelling without the `const` that it starts with, if any. */
const char *without_const(const char *spelling);

/* Whether they differ at most in qualifiers, at any level. */
bool types_are_alike(const Type *a, const Type *b);

/* A spelling without its qualifiers and its `struct`, `union` or `enum`, evenly spaced. */
const char *type_plain_name(Arena *arena, const char *spelling);

const Type *type_pointer_to(Arena *arena, const Type *target);

#endif
