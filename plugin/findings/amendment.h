/* Changes to an annotation, as text, so that they can outlive the unit in which they were found. */
#ifndef FINDINGS_AMENDMENT_H
#define FINDINGS_AMENDMENT_H

#include "support/text.h"

/* Either `kind` is set, or `key`. */
typedef struct {
    size_t subject;    /* the parameter or the part; SIZE_MAX for a `where` after the kinds */
    const char *kind;  /* that it is to have */
    const char *key;   /* of a clause, which takes the place of one with that key but for `where` */
    const char *value; /* NULL takes the clause away */
} Amendment;

typedef VEC(Amendment) Amendments;

/* All that is to change for one op. */
typedef struct {
    const char *op;     /* the same in every unit that declares it, and for no other op */
    Strings parameters; /* the names by which the amendments know them */
    Amendments amendments;
} Tightening;

typedef VEC(Tightening) Tightenings;

/* Whether the two are about the same kind or clause, so that only one can be made. */
bool amendments_clash(const Amendment *one, const Amendment *other);

/* Adds one to a list, in the place of any with which it clashes or that it implies, unless one
 * there implies it. */
void add_amendment(Arena *arena, Amendments *amendments, Amendment amendment);

/* A new list: the first, with each of the second added so. */
Amendments amendments_joined(Arena *arena, const Amendments *first, const Amendments *second);

Tightening tightening_copy(Arena *keep, const Tightening *tightening);
bool tightenings_are_equal(const Tightening *one, const Tightening *other);

#endif
