/* The tests that a remedy may be made of: see table.h. */
#ifndef REMEDIES_LITERALS_H
#define REMEDIES_LITERALS_H

#include "analysis/remedies/table.h"

typedef struct {
    /* `left op right`; with no `right`, a number or the truth of `left`. */
    const Column *left, *right;
    Operator op;
    int64_t number;
    enum {
        LITERAL_PLAIN,
        LITERAL_NEGATED /* -right */,
        LITERAL_DIVIDES /* left % right == 0 */,
        LITERAL_IN_SET /* number */
    } form;

    Rows accepted, stopped; /* the second are those in which it fails the whole clause */
    int cost;
    bool may_be_guard; /* it may stand before `||`, since the body may have such a test */
} Literal;

typedef VEC(Literal *) Literals;

/* Each refuses some row that fails. Of those that accept the same rows, only the cheapest. */
Literals literals_of(Arena *scratch, const Table *table);

/* For a `where`. NULL if it can only be a clause of its subject's. */
const char *literal_text(Arena *arena, const Literal *literal);

/* The literal as a clause by itself. Its subject is SIZE_MAX if that is a `where`. */
Amendment literal_amendment(Arena *arena, const Contract *contract, const Literal *literal);

typedef VEC(const Column *) Columns;

/* fits.c: columns made of the others, which may be how many elements the calls need. */
Columns fitted_needs(Arena *scratch, const Table *table, const Columns *numbers);

/* The column's text as an operand of a product. */
const char *factor_text(Arena *arena, const Column *column);

#endif
