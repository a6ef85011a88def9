/* Calls that have a fault and calls that do not, as a table, and the clauses that tell them apart.
 *
 * Each row is a call, and each column something that a clause can read of it:
 *
 *               a.shape[0]   b.size
 *     fails         1          0
 *     works         2          2        where = b.size >= a.shape[0]
 *     works         1          3
 *
 * A *literal* is one test on the columns. A clause is up to three literals with `||` between them,
 * and must accept every row that works. A remedy is the cheapest few clauses that together refuse
 * every row that fails. That fits the rows and proves nothing, so whoever asks for it tries it on
 * new calls, and asks again with those that it got wrong. */
#ifndef REMEDIES_TABLE_H
#define REMEDIES_TABLE_H

#include "analysis/trials/memory.h"
#include "findings/amendment.h"

enum { MOST_ROWS = 640, MOST_COLUMNS = 48, MOST_NEEDS = 8 };

typedef struct {
    uint64_t words[MOST_ROWS / 64];
} Rows;

static inline bool has_row(const Rows *rows, size_t row)
{
    return rows->words[row / 64] >> row % 64 & 1;
}

static inline void add_row_to(Rows *rows, size_t row, bool is_member)
{
    rows->words[row / 64] |= (uint64_t)is_member << row % 64;
}

typedef enum {
    ROW_FAILS,
    ROW_WORKS,
    ROW_IDLE, /* it works, but with an empty tensor or a loop of no round: spare it if that is
                 simple */
    ROW_LABELS
} RowLabel;

typedef enum {
    COLUMN_NUMBER,
    COLUMN_MODE, /* a number whose order means nothing */
    COLUMN_BOOL,
    COLUMN_PRODUCT, /* a number that a narrow type must hold */
    COLUMN_POINTER,
    COLUMN_DTYPE,
    COLUMN_LEAST, /* these two are of a subject's elements, and have no text */
    COLUMN_GREATEST
} ColumnKind;

/* What a clause that reads a column comes to. */
typedef struct {
    enum { CELL_VALUE, CELL_ABSENT /* it is skipped */, CELL_INVALID /* it fails */ } state;
    int64_t value;
} Cell;

typedef struct {
    ColumnKind kind;
    const char *text;
    size_t subject;    /* that it is, or whose dtype or elements it has; else SIZE_MAX */
    int precedence;    /* of its outermost operator; 0 if it has none */
    bool is_extent;    /* of what is overrun */
    uint64_t partners; /* a bit for each column that the body compares it with */
    size_t place;      /* among the table's */
    bool is_struck;    /* no clause may name it */
    NamedValues names; /* for some of its values */
    int64_t values[MOST_ROWS];
    Rows absent, invalid;
} Column;

/* Set `arena` and `contract`, and zero the rest. */
typedef struct {
    Arena *arena;
    const Contract *contract;
    VEC(Column *) columns;
    VEC(int64_t) constants; /* that the body compares things with */
    VEC(int64_t) periods;   /* the sizes of the blocks in which it works */
    size_t row_count, counts[ROW_LABELS];
    Rows rows[ROW_LABELS];
    Map seen;

    /* For each place that overruns, how many elements each call needed there; 0 if not known. */
    int64_t needs[MOST_NEEDS][MOST_ROWS];
} Table;

/* NULL if the table has it already, or is full. All columns come before the first row. */
Column *add_column(Table *table, ColumnKind kind, const char *text, size_t subject);
void add_constant(Table *table, int64_t constant);
void add_period(Table *table, int64_t period);

/* Returns whether it was added. The last few places are kept for rows that are `urgent`. `needs`
 * may be NULL. */
bool add_row(Table *table, RowLabel label, const Cell *cells, const int64_t *needs, bool is_urgent);

/* Strikes each column that needs a type, say, which the annotation's header does not have, and
 * forgets the names of values. Returns whether the table has changed. */
bool strike_unspellable_columns(Unit *unit, Table *table);

/* separation.c. Empty if no simple clauses tell the rows apart. The texts are in `keep`. */
Amendments separating_clauses(Arena *keep, const Table *table);

#endif
