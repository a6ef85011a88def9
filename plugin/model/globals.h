/* The names outside functions, and which of them a name means where an op's stub stands. */
#ifndef MODEL_GLOBALS_H
#define MODEL_GLOBALS_H

#include "model/unit.h"

typedef enum {
    GLOBAL_VALUE, /* a variable, a function or an enumerator */
    GLOBAL_TYPEDEF,
    GLOBAL_TAG,       /* of a struct, a union or an enum */
    GLOBAL_NAMESPACE, /* or another name for one */
    GLOBAL_USING      /* a namespace whose names are seen in this one; it has no name */
} GlobalKind;

typedef struct {
    GlobalKind kind;
    const char *scope; /* such as "a::b::", or "" */
    const char *name;
    const char *inner;    /* the scope that it opens or uses, else NULL */
    const void *identity; /* of a function's or a layout's declaration, else NULL */
    Node *node;           /* a NODE_NAME of a value, or a NODE_UNKNOWN of a type; else NULL */
    size_t defaults;      /* how many arguments of a C++ function may be left out */
    bool comes_first;     /* it is added out of order, and stands before every function */
    size_t number;        /* set when it is added */
} Global;

typedef VEC(const Global *) Overloads;

/* A name that was looked for in one scope. */
typedef struct {
    const char *scope, *name;
} NameSearch;

typedef VEC(NameSearch) NameSearches;

/* For readers, in the order of the source. An enumerator that is not scoped goes into the scope of
 * its enum and into the one around that. */
void unit_add_global(Unit *unit, Global global);

/* What a name, perhaps with `::` in it, means within the body of `function`; or anywhere after it,
 * if that is only a declaration. There may be several for a function, and there are none if it is
 * not declared. `is_tag`: it follows `struct`, `union` or `enum`. */
Overloads find_global(Unit *unit, const Function *function, const char *name, bool is_tag);

/* All that the lookups so far have rested on, each once. */
NameSearches searches_in(const Unit *unit);

/* The functions of this name that C++ finds through an argument of this type. */
Overloads find_by_argument(Unit *unit, const Function *function, const char *name,
                           const Type *type);

#endif
