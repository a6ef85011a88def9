/* Clauses are found for tables whose rule is known. */
#include "analysis/remedies/table.h"
#include "unit.h"

enum { SIZE, M, N, FLAG, COLUMNS };

typedef bool Fails(const int64_t *values);

static const char *clause_for(Arena *arena, Fails *fails, bool knows_needs)
{
    static const char *const NAMES[] = {"size", "m", "n", "flag"};
    Table *table = NEW(arena, Table);
    table->arena = arena;
    for (size_t i = 0; i < COLUMNS; i++)
        add_column(table, i == FLAG ? COLUMN_BOOL : COLUMN_NUMBER, NAMES[i], SIZE_MAX)->is_extent =
            i == SIZE;
    for (int64_t i = 0; i < 416; i++) {
        int64_t row = i * 101 % 416,
                values[] = {row % 13, 1 + row / 13 % 4, 1 + row / 52 % 4, row / 208};
        int64_t needs[MOST_NEEDS] = {values[M] * values[N]};
        Cell cells[COLUMNS];
        for (size_t column = 0; column < COLUMNS; column++)
            cells[column] = (Cell){CELL_VALUE, values[column]};
        add_row(table, fails(values) ? ROW_FAILS : ROW_WORKS, cells, knows_needs ? needs : NULL,
                true);
    }
    Amendments amendments = separating_clauses(arena, table);
    return amendments.count == 1 ? amendments.items->value : "";
}

static bool is_short(const int64_t *values)
{
    return values[SIZE] < values[M] * values[N];
}

static bool is_short_if_asked(const int64_t *values)
{
    return values[FLAG] && is_short(values);
}

static bool is_by_chance(const int64_t *values)
{
    return hash_bytes(values, COLUMNS * sizeof *values) >> 20 & 1;
}

static void clauses_tell_rows_apart(void **state)
{
    assert_string_equal(clause_for(*state, is_short, true), "size >= m * n");
    assert_string_equal(clause_for(*state, is_short, false), "size >= m * n");
    assert_string_equal(clause_for(*state, is_short_if_asked, true), "!flag || size >= m * n");
    assert_string_equal(clause_for(*state, is_by_chance, true), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(clauses_tell_rows_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
