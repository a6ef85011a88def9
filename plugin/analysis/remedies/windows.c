/* Finds the sliding windows among a table's numbers.
 *
 * A pooling takes `count` places along an axis, the first at `-pad` and each `stride` further on.
 * It divides by how much of the window lies on the axis, which for the last is nothing unless
 *
 *     (count - 1) * stride < size + pad
 *
 * Names are no guide to which number is which. Four numbers are taken for a window if that holds in
 * every row that works, and not in some that fails. */
#include "analysis/remedies/compounds.h"

enum { COUNT_OF_PLACES, STRIDE, SIZE, PAD, ROLES };
enum { MOST_WINDOWS = 24, FEWEST_REFUSED = 3 };

/* Some row must work only thanks to the pad, and some only thanks to the size. */
static bool is_window(const Table *table, const Column *const numbers[ROLES])
{
    size_t refused = 0;
    bool needs_pad = false, needs_size = false;
    for (size_t row = 0; row < table->row_count; row++) {
        double size = (double)numbers[SIZE]->values[row], pad = (double)numbers[PAD]->values[row],
               way = ((double)numbers[COUNT_OF_PLACES]->values[row] - 1) *
                     (double)numbers[STRIDE]->values[row];
        bool works = has_row(&table->rows[ROW_WORKS], row);
        if (works && way >= size + pad)
            return false;
        refused += way >= size + pad && has_row(&table->rows[ROW_FAILS], row);
        needs_pad |= works && way >= size;
        needs_size |= works && way >= pad;
    }
    return needs_pad && needs_size && refused >= FEWEST_REFUSED;
}

/* The `choice`th way to give each role a number. False if two have the same. */
static bool cast_roles(const Columns *all, size_t choice, const Column *numbers[ROLES])
{
    for (int role = ROLES; role-- > 0; choice /= all->count) {
        numbers[role] = all->items[choice % all->count];
        for (int other = role + 1; other < ROLES; other++) {
            if (numbers[other] == numbers[role])
                return false;
        }
    }
    return true;
}

Windows windows_among(Arena *scratch, const Table *table, const Columns *numbers)
{
    Windows windows = {0};
    size_t pairs = numbers->count * numbers->count;
    for (size_t choice = 0; choice < pairs * pairs && windows.count < MOST_WINDOWS; choice++) {
        const Column *cast[ROLES];
        if (!cast_roles(numbers, choice, cast) || !is_window(table, cast))
            continue;
        const Column *steps = shifted_column(scratch, table, cast[COUNT_OF_PLACES], -1),
                     *way = combined_column(scratch, table, steps, OPERATOR_MULTIPLY, cast[STRIDE]);
        PUSH(scratch, windows, (Window){way, cast[SIZE], cast[PAD]});
    }
    return windows;
}
