/* Guesses how many elements a loop nest needs: a product of columns, perhaps with one more column
 * and a constant added, as in `(n - 1) * stride + kernel`.
 *
 * Where the rows say what each call needed, a factor must divide that in every row, which leaves
 * few to try. Where they do not, every short product is a guess. */
#include <inttypes.h>
#include <string.h>

#include "analysis/remedies/compounds.h"

enum {
    MOST_FACTORS = 6,
    MOST_BLIND_FACTORS = 3,
    MOST_FITS = 6,
    MOST_SAMPLES = 64,
    MOST_STEPS = 200000,
    LARGEST_SHIFT = 2
};

typedef struct {
    Arena *arena;
    const Table *table;
    Columns factors, fits;
    size_t rows[MOST_SAMPLES], row_count; /* whose needs are known */
    const Column *chosen[MOST_FACTORS], *added;
    int64_t shift;
    size_t most_fits;
    long steps;
} Fitter;

/* `multiple` is what is left of each need, once the chosen factors have been taken out. */
static void add_fit(Fitter *fitter, size_t count, int64_t multiple)
{
    Arena *arena = fitter->arena;
    const Table *table = fitter->table;
    const Column *fit = count > 0 && multiple != 1 ? constant_column(arena, table, multiple) : NULL;
    for (size_t i = 0; i < count; i++)
        fit = fit ? combined_column(arena, table, fit, OPERATOR_MULTIPLY, fitter->chosen[i])
                  : fitter->chosen[i];
    if (fitter->added)
        fit = fit ? combined_column(arena, table, fit, OPERATOR_ADD, fitter->added) : fitter->added;
    int64_t shift = fitter->shift + (count == 0 ? multiple : 0);
    PUSH(arena, fitter->fits,
         fit ? shifted_column(arena, table, fit, shift) : constant_column(arena, table, shift));
}

/* A row with nothing left says only that some factor is 0 there, so it takes no part. */
static void factorize(Fitter *fitter, const int64_t *rest, size_t count, size_t first,
                      size_t wanted)
{
    int64_t multiple = 0;
    bool is_constant = true;
    for (size_t i = 0; i < fitter->row_count && is_constant; i++) {
        is_constant =
            (count > 0 && (rest[i] == 0 || multiple == 0)) || i == 0 || rest[i] == multiple;
        multiple = rest[i] || count == 0 ? rest[i] : multiple;
    }
    if (count == wanted) {
        if (is_constant && (multiple > 0 || count == 0))
            add_fit(fitter, count, multiple);
        return;
    }
    for (size_t next = first;
         next < fitter->factors.count && fitter->fits.count < fitter->most_fits &&
         fitter->steps++ < MOST_STEPS;
         next++) {
        const Column *factor = fitter->chosen[count] = fitter->factors.items[next];
        int64_t left[MOST_SAMPLES] = {0};
        size_t done = 0, ones = 0;
        for (; done < fitter->row_count; done++) {
            int64_t value = factor->values[fitter->rows[done]];
            if (rest[done] != 0 && (value <= 0 || rest[done] % value != 0))
                break;
            left[done] = rest[done] == 0 ? 0 : rest[done] / value;
            ones += left[done] == rest[done];
        }
        if (done == fitter->row_count && ones < done)
            factorize(fitter, left, count + 1, next, wanted);
    }
}

static void fit_with(Fitter *fitter, const int64_t *needs, size_t factors)
{
    int64_t rest[MOST_SAMPLES] = {0};
    for (size_t i = 0; i < fitter->row_count; i++)
        rest[i] = needs[fitter->rows[i]] - fitter->shift -
                  (fitter->added ? (int32_t)fitter->added->values[fitter->rows[i]] : 0);
    factorize(fitter, rest, 0, 0, factors);
}

/* The simplest come first: few factors, and nothing added. */
static void fit_needs(Fitter *fitter, const Columns *numbers, const int64_t *needs,
                      bool only_failing)
{
    const Table *table = fitter->table;
    fitter->row_count = 0;
    for (size_t row = table->row_count; row-- > 0 && fitter->row_count < MOST_SAMPLES;) {
        if (needs[row] > 0 && needs[row] < INT32_MAX &&
            (!only_failing || has_row(&table->rows[ROW_FAILS], row)))
            fitter->rows[fitter->row_count++] = row;
    }
    size_t before = fitter->fits.count;
    fitter->most_fits = before + MOST_FITS;
    fitter->steps = 0;
    for (size_t size = 0;
         fitter->row_count > 0 && fitter->fits.count == before && size <= MOST_FACTORS + 1;
         size++) {
        for (size_t added = 0; added <= numbers->count; added++) {
            fitter->added = added > 0 ? numbers->items[added - 1] : NULL;
            size_t factors = size - (added > 0);
            for (int64_t i = 0;
                 factors <= MOST_FACTORS && i <= (factors > 0 ? 2 * LARGEST_SHIFT : 0); i++) {
                fitter->shift = i % 2 ? -(i + 1) / 2 : i / 2;
                fit_with(fitter, needs, factors);
            }
        }
    }
}

/* Whether it is more than the extent in no row that works. */
static bool may_be_need(const Table *table, const Column *extent, const Column *const *factors,
                        size_t count)
{
    for (size_t row = 0; row < table->row_count; row++) {
        double product = 1;
        for (size_t i = 0; i < count; i++)
            product *= (double)factors[i]->values[row];
        if (has_row(&table->rows[ROW_WORKS], row) && !has_row(&extent->absent, row) &&
            product > (double)extent->values[row])
            return false;
    }
    return true;
}

static void guess_products(Fitter *fitter, const Columns *numbers, const Column *extent,
                           size_t count, size_t first)
{
    enum { MOST_GUESSES = 400 };
    if (count > 1 && may_be_need(fitter->table, extent, fitter->chosen, count))
        add_fit(fitter, count, 1);
    for (size_t next = first;
         count < MOST_BLIND_FACTORS && next < numbers->count && fitter->fits.count < MOST_GUESSES;
         next++) {
        fitter->chosen[count] = numbers->items[next];
        if (numbers->items[next] != extent)
            guess_products(fitter, numbers, extent, count + 1, next);
    }
}

/* How many blocks a number takes, the last of which may be short. */
static const Column *blocks_of(Arena *arena, const Table *table, const Column *number,
                               int64_t period)
{
    Column *column = NEW(arena, Column);
    *column = *shifted_column(arena, table, number, period - 1);
    column->text = format_string(arena, "(%s) / %" PRId64, column->text, period);
    column->precedence = operator_precedence(OPERATOR_DIVIDE);
    for (size_t row = 0; row < table->row_count; row++)
        column->values[row] /= period;
    return column;
}

/* Not `min`, which is a macro in many a file. */
static const Column *capped(Arena *arena, const Table *table, const Column *number, int64_t cap)
{
    Column *column = NEW(arena, Column);
    *column = (Column){.text = format_string(arena, "cop_min(%s, %" PRId64 ")", number->text, cap),
                       .subject = SIZE_MAX,
                       .absent = number->absent,
                       .invalid = number->invalid};
    for (size_t row = 0; row < table->row_count; row++)
        column->values[row] = number->values[row] < cap ? number->values[row] : cap;
    return column;
}

static void guess_blocks(Fitter *fitter, const Columns *numbers)
{
    const Table *table = fitter->table;
    EACH (number, *numbers) {
        EACH (period, table->periods) {
            PUSH(fitter->arena, fitter->fits, blocks_of(fitter->arena, table, *number, *period));
            PUSH(fitter->arena, fitter->fits, capped(fitter->arena, table, *number, *period));
        }
        EACH (constant, table->constants) {
            if (*constant > LARGEST_SHIFT)
                PUSH(fitter->arena, fitter->fits, capped(fitter->arena, table, *number, *constant));
        }
    }
}

Columns fitted_needs(Arena *scratch, const Table *table, const Columns *numbers)
{
    static const int64_t NONE[MOST_ROWS];
    Fitter fitter = {.arena = scratch, .table = table};
    const Column *extent = NULL;
    Columns others = {0};
    EACH (column, table->columns)
        extent = (*column)->is_extent ? *column : extent;
    if (!extent)
        return fitter.fits;
    EACH (number, *numbers) {
        if (*number != extent)
            PUSH(scratch, others, *number);
    }
    for (int64_t shift = 0; shift >= -1; shift--) {
        EACH (number, others)
            PUSH(scratch, fitter.factors, shifted_column(scratch, table, *number, shift));
    }
    bool has_needs = false;
    for (size_t place = 0; place < MOST_NEEDS; place++) {
        if (memcmp(table->needs[place], NONE, sizeof NONE) == 0)
            continue;
        size_t before = fitter.fits.count;
        has_needs = true;
        fit_needs(&fitter, &others, table->needs[place], false);
        if (fitter.fits.count == before)
            fit_needs(&fitter, &others, table->needs[place], true);
    }
    if (!has_needs)
        guess_products(&fitter, &others, extent, 0, 0);
    guess_blocks(&fitter, &others);
    return fitter.fits;
}
