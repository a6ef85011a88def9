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
    bool is_compound;  /* it is about a sliding window or a product, and tried only as a last resort
                        */
    bool may_be_guard; /* it may stand before `||`, since the body may have such a test */
} Literal;

typedef VEC(Literal *) Literals;

static inline bool is_on_elements(const Column *column)
{
    return column->kind == COLUMN_LEAST || column->kind == COLUMN_GREATEST;
}

/* Each refuses some row that fails. Of those that accept the same rows, only the cheapest. */
Literals literals_of(Arena *scratch, const Table *table);

/* Those that keep a sliding window on its axis, and then the usual ones. */
Literals with_window_literals(Arena *scratch, const Table *table, const Literals *usual);

/* Those that compare a number with the product of two others, and then the usual ones. */
Literals with_product_literals(Arena *scratch, const Table *table, const Literals *usual);

/* ---- literal_texts.c ------------------------------------------------------------------------ */

/* For a `where`. NULL if it can only be a clause of its subject's. */
const char *literal_text(Arena *arena, const Literal *literal);

/* The literal as a clause by itself. Its subject is SIZE_MAX if that is a `where`. */
Amendment literal_amendment(Arena *arena, const Contract *contract, const Literal *literal);

#endif
