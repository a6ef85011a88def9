/* What a clause can read of a trial's call, as the columns of a table. */
#ifndef REMEDIES_COLUMNS_H
#define REMEDIES_COLUMNS_H

#include "analysis/remedies/table.h"
#include "analysis/trials/trials.h"

/* Set the first three fields, and zero the rest. */
typedef struct {
    Trials *trials;
    Table *table;
    Topic topic;

    /* For each column: its formula; or for elements, the address of those. */
    const Symbolic *formulas[MOST_COLUMNS];
    size_t
        owners[MOST_COLUMNS]; /* the optional subject without which it is absent, or NO_SUBJECT */
    InputSet relevant;        /* in any of the trials */
} Sampler;

/* Adds what bears on the fault in this trial: its extent, and what the body has tested. */
void add_columns_of(Sampler *sampler, const Trial *trial);

/* Adds the sizes and the dtypes of the subjects that those columns are about. */
void add_usual_columns(Sampler *sampler);

/* Of the call that was run last. */
void read_cells(const Sampler *sampler, Cell *cells);

#endif
