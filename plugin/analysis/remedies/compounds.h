/* Columns that are made of a table's own, and are not in it. */
#ifndef REMEDIES_COMPOUNDS_H
#define REMEDIES_COMPOUNDS_H

#include "analysis/remedies/table.h"

typedef VEC(const Column *) Columns;

Column *constant_column(Arena *arena, const Table *table, int64_t value);

/* `op` is +, - or *. */
Column *combined_column(Arena *arena, const Table *table, const Column *left, Operator op,
                        const Column *right);
const Column *shifted_column(Arena *arena, const Table *table, const Column *column, int64_t by);

/* The column's text as an operand of a product. */
const char *factor_text(Arena *arena, const Column *column);

/* fits.c: those that may be how many elements the calls need. */
Columns fitted_needs(Arena *scratch, const Table *table, const Columns *numbers);

typedef struct {
    const Column *way; /* from a sliding window's first place to its last */
    const Column *size, *pad;
} Window;

typedef VEC(Window) Windows;

/* windows.c */
Windows windows_among(Arena *scratch, const Table *table, const Columns *numbers);

#endif
