#include "analysis/remedies/table.h"

#include <assert.h>

#include "analysis/remedies/amended.h"

enum { MOST_CONSTANTS = 12, URGENT_ROWS = 96 };

Column *add_column(Table *table, ColumnKind kind, const char *text, size_t subject)
{
    EACH (known, table->columns) {
        if (text ? equal((*known)->text, text)
                 : (*known)->kind == kind && (*known)->subject == subject)
            return NULL;
    }
    assert(table->row_count == 0);
    if (table->columns.count == MOST_COLUMNS)
        return NULL;
    Column *column = NEW(table->arena, Column);
    column->place = table->columns.count;
    column->kind = kind;
    column->text = text;
    column->subject = subject;
    PUSH(table->arena, table->columns, column);
    return column;
}

void add_constant(Table *table, int64_t constant)
{
    EACH (known, table->constants) {
        if (*known == constant)
            return;
    }
    if (table->constants.count < MOST_CONSTANTS && constant > INT32_MIN && constant < INT32_MAX)
        PUSH(table->arena, table->constants, constant);
}

bool add_row(Table *table, RowLabel label, const Cell *cells, const int64_t *needs, bool is_urgent)
{
    static const size_t SHARES[] = {
        [ROW_FAILS] = 200, [ROW_WORKS] = 280, [ROW_IDLE] = MOST_ROWS - URGENT_ROWS - 480};
    int64_t key[MOST_COLUMNS + 1] = {label};
    for (size_t i = 0; i < table->columns.count; i++)
        key[i + 1] = cells[i].state == CELL_VALUE ? cells[i].value : INT64_MIN + cells[i].state;
    size_t size = (table->columns.count + 1) * sizeof *key, row = table->row_count;
    if (row == MOST_ROWS || (!is_urgent && table->counts[label] >= SHARES[label]) ||
        map_get_bytes(&table->seen, key, size))
        return false;
    map_put_bytes(table->arena, &table->seen, key, size, table);
    for (size_t i = 0; i < table->columns.count; i++) {
        Column *column = table->columns.items[i];
        column->values[row] = cells[i].state == CELL_VALUE ? cells[i].value : 0;
        add_row_to(&column->absent, row, cells[i].state == CELL_ABSENT);
        add_row_to(&column->invalid, row, cells[i].state == CELL_INVALID);
    }
    for (size_t i = 0; needs && i < MOST_NEEDS; i++)
        table->needs[i][row] = needs[i];
    add_row_to(&table->rows[label], row, true);
    table->counts[label]++;
    table->row_count++;
    return true;
}

void add_period(Table *table, int64_t period)
{
    enum { MOST_PERIODS = 4 };
    EACH (known, table->periods) {
        if (*known == period)
            return;
    }
    if (table->periods.count < MOST_PERIODS)
        PUSH(table->arena, table->periods, period);
}

bool strike_unspellable_columns(Unit *unit, Table *table)
{
    bool has_struck = false;
    EACH (each, table->columns) {
        Column *column = *each;
        if (!column->text || column->is_struck || column->is_extent)
            continue;
        Amendment test = {SIZE_MAX, NULL, KEYS[KEY_WHERE].name, column->text};
        column->is_struck = !amended_contract(unit, table->contract, &(Amendments){&test, 1, 1});
        has_struck = has_struck || column->is_struck || column->names.count > 0;
        column->names.count = 0;
    }
    return has_struck;
}
