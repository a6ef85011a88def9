/* Parses the expression of `length =`. */
#ifndef CONTRACT_LENGTH_H
#define CONTRACT_LENGTH_H

#include "model/unit.h"

typedef struct {
    const char *problem; /* why it is no length, to follow "its length 'n' "; else NULL */
    const char *text;    /* with the new names */
    VEC(size_t) params;  /* the indexes of those that it reads */
    Strings pointers;    /* that it goes through, outermost first, with the new names */
    Node *value;         /* with its details */
} Length;

/* The entry uses the parameter names of `annotated`, and the result those of `renamed`. */
Length length_parse(Unit *unit, const Entry *entry, const Signature *annotated,
                    const Signature *renamed);

#endif
