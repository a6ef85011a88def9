/* Fits a length to what a buffer's runs have reached: see reaches.h. */
#include <inttypes.h>

#include "analysis/infer/reaches.h"
#include "analysis/remedies/compounds.h"

enum {
    MOST_COUNTS = 24,
    MOST_SAMPLES = MOST_MEASUREMENTS,
    FEWEST_EXACT = 8,
    EXACT_SHARE = 6, /* one run in so many must meet the length exactly */
    BUSY_SHARE = 5   /* and in one of so many of those, a factor must be above 1 */
};

typedef struct {
    size_t factors[MOST_LENGTH_FACTORS], count, exact;
    size_t empty; /* the runs in which it is 0, and which use the buffer all the same */
    int64_t multiple;
} Product;

typedef struct {
    size_t row_count, column_count;
    int64_t reaches[MOST_SAMPLES], values[MOST_COUNTS][MOST_SAMPLES];
    const Count *columns[MOST_COUNTS];
    Product chosen, best;
} Fitter;

static int64_t value_in(const Measurement *run, const Count *count)
{
    int64_t value = count->input->number < run->call->count
                        ? run->call->values[count->input->number]
                        : NOT_CHOSEN;
    return value == NOT_CHOSEN ? value : wrapped(value, count->input->type);
}

/* One that uses the buffer, and has no negative number. */
static bool is_ordinary_run(const Measurement *run, size_t buffer, const Counts *counts)
{
    bool is_ordinary = run->reaches[buffer].reach > 0;
    EACH (count, *counts) {
        int64_t value = value_in(run, count);
        is_ordinary = is_ordinary && (value >= 0 || value == NOT_CHOSEN) && value < INT16_MAX;
    }
    return is_ordinary;
}

static void fill_in(Fitter *fitter, const Reaches *reaches, size_t buffer, const Counts *counts)
{
    const Measurement *rows[MOST_SAMPLES];
    fitter->row_count = 0;
    EACH (run, reaches->runs) {
        if (fitter->row_count < MOST_SAMPLES && is_ordinary_run(run, buffer, counts)) {
            fitter->reaches[fitter->row_count] = run->reaches[buffer].reach;
            rows[fitter->row_count++] = run;
        }
    }
    for (const Count *count = counts->items;
         count < counts->items + counts->count && fitter->column_count < MOST_COUNTS; count++) {
        int64_t *values = fitter->values[fitter->column_count];
        size_t relevant = 0;
        for (size_t row = 0; row < fitter->row_count; row++) {
            values[row] = value_in(rows[row], count) == NOT_CHOSEN ? 0 : value_in(rows[row], count);
            relevant += (rows[row]->relevant & count->input->bit) != 0;
        }
        if (relevant * 2 > fitter->row_count)
            fitter->columns[fitter->column_count++] = count;
    }
}

/* ---- Products ------------------------------------------------------------------------------- */

/* A factor that is nearly always 1 where the length is met, or never, may be there by chance. */
static bool has_idle_factor(const Fitter *fitter, const int64_t *products, int64_t multiple,
                            size_t exact)
{
    for (size_t i = 0; i < fitter->chosen.count; i++) {
        const int64_t *values = fitter->values[fitter->chosen.factors[i]];
        int64_t first = 0;
        size_t above_one = 0;
        bool varies = false;
        for (size_t row = 0; row < fitter->row_count; row++) {
            if (products[row] * multiple != fitter->reaches[row])
                continue;
            first = first ? first : values[row];
            varies |= values[row] != first;
            above_one += values[row] > 1;
        }
        if (!varies || above_one * BUSY_SHARE < exact)
            return true;
    }
    return false;
}

/* To use a buffer of no elements is more likely a fault than a sign of a longer one. */
static size_t count_exact(const Fitter *fitter, const int64_t *products, int64_t multiple,
                          size_t *exceeding)
{
    size_t exact = 0;
    for (size_t row = 0; row < fitter->row_count; row++) {
        exact += products[row] * multiple == fitter->reaches[row];
        *exceeding += products[row] > 0 && products[row] * multiple < fitter->reaches[row];
    }
    return exact;
}

/* One with a constant or a square in it must be exact in each run. */
static void judge_product(Fitter *fitter, const int64_t *products, int64_t multiple)
{
    const Product *chosen = &fitter->chosen;
    size_t exceeding = 0, exact = count_exact(fitter, products, multiple, &exceeding);
    bool is_plain = multiple == 1 && chosen->count > 0;
    for (size_t i = 1; i < chosen->count; i++)
        is_plain &= chosen->factors[i] != chosen->factors[i - 1];
    if (exceeding > 0 || exact < FEWEST_EXACT || exact <= fitter->best.exact ||
        exact * (is_plain ? EXACT_SHARE : 1) < fitter->row_count ||
        has_idle_factor(fitter, products, multiple, exact))
        return;
    fitter->best = *chosen;
    fitter->best.exact = exact;
    fitter->best.multiple = multiple;
    for (size_t row = 0; row < fitter->row_count; row++)
        fitter->best.empty += products[row] == 0;
}

static size_t column_with(const Fitter *fitter, const Symbolic *formula)
{
    size_t column = 0;
    while (column < fitter->column_count && fitter->columns[column]->input->formula != formula)
        column++;
    return column;
}

/* The product of the dims, with the column `batch` in the place of the first; that may be none. It
 * has no factor if a dim has no column. */
static Product product_of_dims(const Fitter *fitter, const Symbolics *dims, size_t batch,
                               int64_t *products)
{
    Product size = {.multiple = 1};
    for (size_t row = 0; row < MOST_SAMPLES; row++)
        products[row] = 1;
    for (size_t axis = batch == fitter->column_count; axis < dims->count; axis++) {
        size_t column = axis == 0 ? batch : column_with(fitter, dims->items[axis]);
        if (column == fitter->column_count || size.count == MOST_LENGTH_FACTORS)
            return (Product){0};
        size.factors[size.count++] = column;
        for (size_t row = 0; row < fitter->row_count; row++)
            products[row] =
                products[row] > INT32_MAX ? 0 : products[row] * fitter->values[column][row];
    }
    return size;
}

/* Dims that are passed for a buffer say how long it is, also in the calls that go beyond that:
 * those are the calls whose dims disagree. It has no factor unless the runs bear that out. */
static Product size_by_dims(const Fitter *fitter, const Symbolics *dims)
{
    size_t first = dims->count > 0 ? column_with(fitter, dims->items[0]) : fitter->column_count,
           exceeding = 0;
    if (first == fitter->column_count)
        return (Product){0};
    int64_t products[MOST_SAMPLES];
    Product size = product_of_dims(fitter, dims, first, products);
    size.exact = size.count > 0 ? count_exact(fitter, products, 1, &exceeding) : 0;
    return size.exact >= FEWEST_EXACT && exceeding * 2 < fitter->row_count ? size : (Product){0};
}

/* The last resort, for an op that goes beyond its dims in most calls, since nothing makes them
 * agree. It must read each of them but the first: it may take the batch from another tensor. */
static void try_dims_with_any_batch(Fitter *fitter, const Symbolics *dims)
{
    size_t own = column_with(fitter, dims->items[0]);
    fitter->best = (Product){0};
    for (size_t batch = 0; batch <= fitter->column_count; batch++) {
        bool may_be = own < fitter->column_count
                          ? batch == own
                          : batch == fitter->column_count || fitter->columns[batch]->axis == 0;
        int64_t products[MOST_SAMPLES];
        fitter->chosen = may_be ? product_of_dims(fitter, dims, batch, products) : (Product){0};
        size_t exceeding = 0,
               exact = fitter->chosen.count > 0 ? count_exact(fitter, products, 1, &exceeding) : 0;
        if (exact >= FEWEST_EXACT && exact > fitter->best.exact &&
            !has_idle_factor(fitter, products, 1, exact)) {
            fitter->best = fitter->chosen;
            fitter->best.exact = exact;
        }
    }
}

static void try_products(Fitter *fitter, const int64_t *products, size_t first)
{
    size_t dividing = 0;
    int64_t multiple = 1;
    for (size_t row = 0; row < fitter->row_count; row++) {
        bool divides = products[row] > 0 && fitter->reaches[row] % products[row] == 0;
        dividing += divides;
        multiple = divides && fitter->reaches[row] / products[row] > multiple
                       ? fitter->reaches[row] / products[row]
                       : multiple;
    }
    if (dividing * EXACT_SHARE < fitter->row_count || dividing <= fitter->best.exact)
        return;
    judge_product(fitter, products, 1);
    if (multiple > 1 && multiple <= INT16_MAX)
        judge_product(fitter, products, multiple);
    for (size_t next = first;
         fitter->chosen.count < MOST_LENGTH_FACTORS && next < fitter->column_count; next++) {
        int64_t longer[MOST_SAMPLES] = {0};
        for (size_t row = 0; row < fitter->row_count; row++)
            longer[row] = products[row] > INT32_MAX ? 0 : products[row] * fitter->values[next][row];
        fitter->chosen.factors[fitter->chosen.count++] = next;
        try_products(fitter, longer, next);
        fitter->chosen.count--;
    }
}

/* A negative product is fair to refuse if a count in it is negative and the buffer was not used
 * backwards, as a negative stride has it used. Nor may a factor be one that some calls leave unset.
 */
static bool can_mislead(const Fitter *fitter, const Reaches *reaches, size_t buffer)
{
    for (size_t i = 0; i < fitter->best.count; i++) {
        const Count *count = fitter->columns[fitter->best.factors[i]];
        if (count->is_sign_tested && count->may_be_negative)
            return true;
    }
    EACH (run, reaches->runs) {
        bool has_negative = false, has_unread = false, is_plain = true;
        for (size_t i = 0; i < fitter->best.count; i++) {
            const Count *count = fitter->columns[fitter->best.factors[i]];
            has_negative |= value_in(run, count) < 0 && value_in(run, count) != NOT_CHOSEN;
            has_unread |= count->input->type.is_signed && !(run->relevant & count->input->bit);
        }
        for (size_t i = 0; i < fitter->column_count; i++)
            is_plain &= value_in(run, fitter->columns[i]) > 0 ||
                        value_in(run, fitter->columns[i]) == NOT_CHOSEN;
        if ((has_negative && run->reaches[buffer].is_underrun) ||
            (has_unread && is_plain && run->reaches[buffer].reach == 0))
            return true;
    }
    return false;
}

/* With no product, any column may be part of a sum. */
static bool is_factor(const Fitter *fitter, size_t column)
{
    bool is_one = fitter->best.count == 0;
    for (size_t i = 0; i < fitter->best.count; i++)
        is_one |= fitter->best.factors[i] == column;
    return is_one;
}

/* As where a negative height flips an image: no formula of ours describes those calls. */
static bool works_on_negative_count(const Fitter *fitter, const Reaches *reaches, size_t buffer)
{
    EACH (run, reaches->runs) {
        for (size_t i = 0; run->reaches[buffer].reach > 0 && i < fitter->column_count; i++) {
            const Count *count = fitter->columns[i];
            int64_t value = value_in(run, count);
            if (count->is_sign_tested && value < 0 && value != NOT_CHOSEN && is_factor(fitter, i))
                return true;
        }
    }
    return false;
}

/* A length that some runs fall short of is a window's input, which takes a few more numbers to
 * place. Else the op stops for a reason of its own. A constant may be the size of one block. */
static bool is_explained(const Fitter *fitter)
{
    enum { NUMBERS_OF_WINDOW = 2 };
    const Product *best = &fitter->best;
    if (best->count == 0)
        return best->exact > 0 && fitter->column_count == 0;
    return best->exact + best->empty == fitter->row_count ||
           fitter->column_count >= best->count + NUMBERS_OF_WINDOW;
}

/* A factor that a run has not read may be anything. */
static bool is_always_used(const Fitter *fitter, const Reaches *reaches, size_t buffer)
{
    EACH (run, reaches->runs) {
        bool has_elements = true;
        for (size_t i = 0; i < fitter->best.count; i++) {
            int64_t value = value_in(run, fitter->columns[fitter->best.factors[i]]);
            has_elements &= value > 0 || value == NOT_CHOSEN;
        }
        if (has_elements && run->reaches[buffer].reach <= 0)
            return false;
    }
    return true;
}

static const char *product_text(Arena *arena, const Fitter *fitter)
{
    Strings texts = {0};
    if (fitter->best.multiple > 1 || fitter->best.count == 0)
        PUSH(arena, texts, format_string(arena, "%" PRId64, fitter->best.multiple));
    for (size_t i = 0; i < fitter->best.count; i++)
        PUSH(arena, texts, fitter->columns[fitter->best.factors[i]]->text);
    return join_strings(arena, &texts, " * ");
}

/* ---- Sums ----------------------------------------------------------------------------------- */

/* Such as `(n - 1) * stride + 1`. It must be just what each run has reached. */
static const char *exact_sum(Arena *arena, Arena *scratch, const Fitter *fitter)
{
    Table *table = NEW(scratch, Table);
    Columns numbers = {0};
    table->arena = scratch;
    add_column(table, COLUMN_NUMBER, "", SIZE_MAX)->is_extent = true;
    for (size_t i = 0; i < fitter->column_count; i++) {
        Column *column = add_column(table, COLUMN_NUMBER, fitter->columns[i]->text, SIZE_MAX);
        if (!column)
            return NULL;
        PUSH(scratch, numbers, column);
    }
    for (size_t row = 0; row < fitter->row_count; row++) {
        Cell cells[MOST_COLUMNS] = {{CELL_VALUE, fitter->reaches[row]}};
        for (size_t i = 0; i < fitter->column_count; i++)
            cells[i + 1].value = fitter->values[i][row];
        add_row(table, ROW_WORKS, cells, (int64_t[MOST_NEEDS]){fitter->reaches[row]}, true);
    }
    Columns fits = fitted_needs(scratch, table, &numbers);
    EACH (fit, fits) {
        size_t exact = 0;
        for (size_t row = 0; row < table->row_count; row++)
            exact += (*fit)->values[row] == table->needs[0][row];
        if (exact == table->row_count && exact > 2)
            return copy_string(arena, (*fit)->text);
    }
    return NULL;
}

FittedLength fit_length(Arena *arena, const Reaches *reaches, size_t buffer, const Counts *counts,
                        const Symbolics *dims)
{
    Arena scratch = {0};
    Fitter *fitter = NEW(&scratch, Fitter);
    int64_t ones[MOST_SAMPLES];
    for (size_t row = 0; row < MOST_SAMPLES; row++)
        ones[row] = 1;
    fill_in(fitter, reaches, buffer, counts);
    if (fitter->row_count >= FEWEST_EXACT)
        try_products(fitter, ones, 0);
    Product size = size_by_dims(fitter, dims);
    bool is_exact = fitter->best.exact == fitter->row_count,
         is_size = size.count > 0 && (!is_exact || size.exact == fitter->row_count);
    fitter->best = is_size ? size : fitter->best;
    const char *sum = is_exact || is_size || fitter->row_count < FEWEST_EXACT
                          ? NULL
                          : exact_sum(arena, &scratch, fitter);
    FittedLength length = {.text = sum, .can_mislead = true};
    fitter->best = sum ? (Product){0} : fitter->best;
    bool is_by_dims = is_size;
    if (!sum && !is_size && !is_explained(fitter) && dims->count > 0) {
        try_dims_with_any_batch(fitter, dims);
        is_by_dims = fitter->best.count > 0;
    }
    if (works_on_negative_count(fitter, reaches, buffer))
        length.text = NULL;
    else if (!sum && (is_by_dims || is_explained(fitter)))
        length = (FittedLength){product_text(arena, fitter), is_size,
                                is_always_used(fitter, reaches, buffer),
                                can_mislead(fitter, reaches, buffer)};
    arena_free(&scratch);
    return length;
}
