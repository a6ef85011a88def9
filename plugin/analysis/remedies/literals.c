#include "analysis/remedies/literals.h"

#include <string.h>

#include "analysis/contracts/dtypes.h"
#include "analysis/remedies/compounds.h"
#include "cop_internal.h"

enum { HIGHEST_USUAL_BOUND = 8, COST_OF_DETOUR = 3 };

typedef struct {
    Arena *arena;
    const Table *table;
    Literals literals;
    Map by_rows;
} Lister;

static bool holds_in(const Literal *literal, size_t row)
{
    int64_t left = literal->left->values[row],
            right = literal->right ? literal->right->values[row] : literal->number;
    switch (literal->form) {
    case LITERAL_DIVIDES: return right > 0 && left % right == 0;
    case LITERAL_IN_SET: return cop_set_has((uint64_t)right, (uint32_t)left);
    case LITERAL_NEGATED: right = right == INT64_MIN ? right : -right; break;
    default: break;
    }
    switch (literal->op) {
    case OPERATOR_EQUAL: return left == right;
    case OPERATOR_NOT_EQUAL: return left != right;
    case OPERATOR_LESS: return left < right;
    case OPERATOR_LESS_EQUAL: return left <= right;
    case OPERATOR_GREATER: return left > right;
    default: return left >= right;
    }
}

static int cost_of_column(const Column *column)
{
    enum { LETTERS_PER_POINT = 24 };
    return !column || !column->text
               ? 0
               : (column->precedence > 0) + (int)(strlen(column->text) / LETTERS_PER_POINT);
}

/* Operands are read from left to right, and the first absence or fault wins. */
static bool work_out(const Table *table, Literal *literal)
{
    const Column *left = literal->left, *right = literal->right ? literal->right : left;
    uint64_t refused = 0, accepted = 0;
    for (size_t row = 0; row < table->row_count; row++)
        add_row_to(&literal->accepted, row, holds_in(literal, row));
    for (size_t i = 0; i < COUNT(literal->accepted.words); i++) {
        uint64_t stopped =
            left->invalid.words[i] | (right->invalid.words[i] & ~left->absent.words[i]);
        literal->stopped.words[i] = stopped;
        literal->accepted.words[i] =
            (literal->accepted.words[i] | left->absent.words[i] | right->absent.words[i]) &
            ~stopped;
        refused |= table->rows[ROW_FAILS].words[i] & ~literal->accepted.words[i];
        accepted |= (table->rows[ROW_WORKS].words[i] | table->rows[ROW_IDLE].words[i]) &
                    literal->accepted.words[i];
    }
    return refused && accepted;
}

/* As `x.shape[1] >= 0` does, which is a roundabout way to ask for a rank. */
static bool refuses_only_by_faulting(const Table *table, const Literal *literal)
{
    for (size_t i = 0; i < COUNT(literal->accepted.words); i++) {
        if (table->rows[ROW_FAILS].words[i] & ~literal->accepted.words[i] &
            ~literal->stopped.words[i])
            return false;
    }
    return true;
}

static void add_literal(Lister *lister, Literal literal)
{
    const Table *table = lister->table;
    if (!work_out(table, &literal))
        return;
    if (is_on_elements(literal.left) &&
        !literal_amendment(lister->arena, table->contract, &literal).key)
        return;
    literal.cost += cost_of_column(literal.left) + cost_of_column(literal.right);
    literal.cost += refuses_only_by_faulting(table, &literal) ? COST_OF_DETOUR : 0;
    const Rows key[] = {literal.accepted, literal.stopped};
    Literal *known = MAP_SLOT(lister->arena, &lister->by_rows, key, Literal);
    literal.may_be_guard |= known->may_be_guard;
    if (!known->left)
        PUSH(lister->arena, lister->literals, known);
    if (!known->left || literal.cost < known->cost)
        *known = literal;
}

static void compare_with_number(Lister *lister, const Column *column, Operator op, int64_t number,
                                int cost)
{
    add_literal(lister, (Literal){.left = column,
                                  .op = op,
                                  .number = number,
                                  .cost = cost,
                                  .may_be_guard = !is_on_elements(column) && !column->is_extent});
}

static void add_tests_of_number(Lister *lister, const Column *column)
{
    static const Operator WITH_ZERO[] = {OPERATOR_GREATER,   OPERATOR_GREATER_EQUAL,
                                         OPERATOR_EQUAL,     OPERATOR_LESS_EQUAL,
                                         OPERATOR_NOT_EQUAL, OPERATOR_LESS};
    static const Operator WITH_CONSTANT[] = {OPERATOR_NOT_EQUAL,     OPERATOR_EQUAL,
                                             OPERATOR_LESS_EQUAL,    OPERATOR_LESS,
                                             OPERATOR_GREATER_EQUAL, OPERATOR_GREATER};
    for (size_t i = 0; i < COUNT(WITH_ZERO); i++)
        compare_with_number(lister, column, WITH_ZERO[i], 0, 3);
    for (int64_t least = 2; column->is_extent && least <= HIGHEST_USUAL_BOUND; least++)
        compare_with_number(lister, column, OPERATOR_GREATER_EQUAL, least, 3);
    EACH (constant, lister->table->constants) {
        for (size_t i = 0; i < COUNT(WITH_CONSTANT); i++)
            compare_with_number(lister, column, WITH_CONSTANT[i], *constant, 4);
    }
    EACH (period, lister->table->periods)
        add_literal(
            lister,
            (Literal){.left = column, .number = *period, .form = LITERAL_DIVIDES, .cost = 3});
    if (column->kind == COLUMN_PRODUCT)
        compare_with_number(lister, column, OPERATOR_LESS_EQUAL, INT32_MAX, 3);
}

static void add_tests_of_mode(Lister *lister, const Column *column)
{
    for (size_t i = 0; i <= lister->table->constants.count; i++) {
        int64_t constant = i > 0 ? lister->table->constants.items[i - 1] : 0;
        compare_with_number(lister, column, OPERATOR_NOT_EQUAL, constant, 3);
        compare_with_number(lister, column, OPERATOR_EQUAL, constant, 3);
    }
}

static void add_tests_of_pair(Lister *lister, const Column *one, const Column *other,
                              bool is_first_time)
{
    int cost = one->is_extent || other->is_extent ? 3 : 4;
    bool is_tested = one->partners >> other->place & 1;
    bool reads_forwards =
        one->is_extent && !(other->subject != SIZE_MAX && one->subject == SIZE_MAX);
    add_literal(lister,
                (Literal){.left = reads_forwards ? one : other,
                          .right = reads_forwards ? other : one,
                          .op = reads_forwards ? OPERATOR_GREATER_EQUAL : OPERATOR_LESS_EQUAL,
                          .cost = cost,
                          .may_be_guard = is_tested});
    add_literal(lister, (Literal){.left = one,
                                  .right = other,
                                  .op = OPERATOR_LESS,
                                  .cost = cost,
                                  .may_be_guard = is_tested});
    if (is_first_time) {
        add_literal(lister, (Literal){.left = one,
                                      .right = other,
                                      .op = OPERATOR_EQUAL,
                                      .cost = 4,
                                      .may_be_guard = is_tested});
        add_literal(lister, (Literal){.left = one,
                                      .right = other,
                                      .op = OPERATOR_NOT_EQUAL,
                                      .cost = 4,
                                      .may_be_guard = is_tested});
    }
    add_literal(lister, (Literal){.left = one,
                                  .right = other,
                                  .op = OPERATOR_GREATER_EQUAL,
                                  .form = LITERAL_NEGATED,
                                  .cost = cost + 1});
    add_literal(lister, (Literal){.left = one, .right = other, .form = LITERAL_DIVIDES, .cost = 5});
}

static void add_tests_of_elements(Lister *lister, const Column *column, const Columns *numbers)
{
    bool is_least = column->kind == COLUMN_LEAST;
    for (int64_t least = 0; is_least && least < 2; least++)
        compare_with_number(lister, column, OPERATOR_GREATER_EQUAL, least, 3);
    EACH (constant, lister->table->constants) {
        compare_with_number(lister, column, is_least ? OPERATOR_GREATER_EQUAL : OPERATOR_LESS,
                            *constant, 4);
        compare_with_number(lister, column, is_least ? OPERATOR_GREATER : OPERATOR_LESS_EQUAL,
                            *constant, 4);
    }
    EACH (number, *numbers) {
        if (is_least)
            add_literal(lister, (Literal){.left = column,
                                          .right = *number,
                                          .op = OPERATOR_GREATER_EQUAL,
                                          .form = LITERAL_NEGATED,
                                          .cost = 4});
        for (int is_closed = 0; !is_least && is_closed < 2; is_closed++)
            add_literal(lister, (Literal){.left = column,
                                          .right = *number,
                                          .op = is_closed ? OPERATOR_LESS_EQUAL : OPERATOR_LESS,
                                          .cost = 3});
    }
}

static void add_tests_of_dtype(Lister *lister, const Column *column)
{
    const Table *table = lister->table;
    uint64_t working = 0;
    for (size_t row = 0; row < table->row_count; row++)
        working |= has_row(&table->rows[ROW_WORKS], row) && column->values[row] > 0 &&
                           column->values[row] <= COP_DTYPE_OTHER
                       ? COP_BIT(column->values[row])
                       : 0;
    working = with_halves(working);
    int count = __builtin_popcountll(working);
    for (int64_t dtype = 1; count < HIGHEST_USUAL_BOUND && dtype <= COP_DTYPE_OTHER; dtype++) {
        if (cop_set_has(working, (uint32_t)dtype) && dtype != COP_DTYPE_UINT16)
            compare_with_number(lister, column, OPERATOR_EQUAL, dtype, 3);
    }
    if (count > 1 && count < HIGHEST_USUAL_BOUND)
        add_literal(lister, (Literal){.left = column,
                                      .form = LITERAL_IN_SET,
                                      .number = (int64_t)working,
                                      .cost = 4});
    EACH (other, table->columns) {
        if ((*other)->kind == COLUMN_DTYPE && *other != column)
            add_literal(
                lister,
                (Literal){.left = column, .right = *other, .op = OPERATOR_EQUAL, .cost = 4});
    }
}

static void compare_way(Lister *lister, const Window *window, Operator op, const Column *limit)
{
    add_literal(
        lister,
        (Literal){.left = window->way, .right = limit, .op = op, .cost = 4, .is_compound = true});
}

/* The last place must start before the end of the axis. With a negative stride, it must also end
 * after the beginning. */
static void add_tests_of_windows(Lister *lister, const Columns *numbers)
{
    Arena *arena = lister->arena;
    const Table *table = lister->table;
    Windows windows = windows_among(arena, table, numbers);
    EACH (window, windows) {
        compare_way(lister, window, OPERATOR_LESS,
                    combined_column(arena, table, window->size, OPERATOR_ADD, window->pad));
        EACH (kernel, *numbers)
            compare_way(lister, window, OPERATOR_GREATER,
                        combined_column(arena, table, window->pad, OPERATOR_SUBTRACT, *kernel));
    }
}

/* As an output's channels must be at least the input's times a multiplier. */
static void add_tests_of_products(Lister *lister, const Columns *numbers)
{
    Columns plain = {0};
    EACH (number, *numbers) {
        if (!(*number)->is_extent && (*number)->precedence == 0)
            PUSH(lister->arena, plain, *number);
    }
    for (size_t pair = 0; pair < plain.count * plain.count; pair++) {
        const Column *one = plain.items[pair / plain.count],
                     *other = plain.items[pair % plain.count];
        if (one->place >= other->place)
            continue;
        const Column *product =
            combined_column(lister->arena, lister->table, one, OPERATOR_MULTIPLY, other);
        for (size_t i = 0; i < 2 * plain.count; i++) {
            if (plain.items[i / 2] != one && plain.items[i / 2] != other)
                add_literal(lister,
                            (Literal){.left = plain.items[i / 2],
                                      .right = product,
                                      .op = i % 2 ? OPERATOR_LESS_EQUAL : OPERATOR_GREATER_EQUAL,
                                      .cost = 5,
                                      .is_compound = true});
        }
    }
}

static bool are_alike(const Table *table, const Column *one, const Column *other)
{
    return memcmp(one->values, other->values, table->row_count * sizeof *one->values) == 0 &&
           memcmp(&one->absent, &other->absent, sizeof(Rows)) == 0 &&
           memcmp(&one->invalid, &other->invalid, sizeof(Rows)) == 0;
}

/* Of those that the contract makes equal, the first stands for all. */
static Columns distinct_numbers(Arena *scratch, const Table *table)
{
    Columns numbers = {0};
    EACH (column, table->columns) {
        bool is_new = !(*column)->is_struck &&
                      ((*column)->kind == COLUMN_NUMBER || (*column)->kind == COLUMN_PRODUCT);
        EACH (known, numbers)
            is_new = is_new && !are_alike(table, *known, *column);
        if (is_new)
            PUSH(scratch, numbers, *column);
    }
    return numbers;
}

Literals literals_of(Arena *scratch, const Table *table)
{
    Lister lister = {scratch, table, {0}, {0}};
    Columns numbers = distinct_numbers(scratch, table),
            fits = fitted_needs(scratch, table, &numbers);
    EACH (each, table->columns) {
        const Column *column = *each;
        if (column->is_struck)
            continue;
        if (column->kind == COLUMN_POINTER || column->kind == COLUMN_BOOL) {
            compare_with_number(&lister, column, OPERATOR_NOT_EQUAL, 0, 2);
            compare_with_number(&lister, column, OPERATOR_EQUAL, 0, 2);
        } else if (column->kind == COLUMN_DTYPE) {
            add_tests_of_dtype(&lister, column);
        } else if (column->kind == COLUMN_MODE) {
            add_tests_of_mode(&lister, column);
        } else if (is_on_elements(column)) {
            add_tests_of_elements(&lister, column, &numbers);
        }
    }
    EACH (number, numbers)
        add_tests_of_number(&lister, *number);
    EACH (one, numbers) {
        EACH (other, numbers) {
            if (one != other)
                add_tests_of_pair(&lister, *one, *other, one < other);
        }
    }
    EACH (column, table->columns) {
        for (size_t i = 0; (*column)->is_extent && i < fits.count; i++)
            add_literal(&lister, (Literal){.left = *column,
                                           .right = fits.items[i],
                                           .op = OPERATOR_GREATER_EQUAL,
                                           .cost = 3 - (fits.items[i]->precedence > 0)});
    }
    return lister.literals;
}

static Literals with_more(Arena *scratch, const Table *table, const Literals *usual,
                          void (*add_tests)(Lister *, const Columns *))
{
    Lister lister = {scratch, table, {0}, {0}};
    Columns numbers = distinct_numbers(scratch, table);
    add_tests(&lister, &numbers);
    EACH (literal, *usual)
        PUSH(scratch, lister.literals, *literal);
    return lister.literals;
}

Literals with_window_literals(Arena *scratch, const Table *table, const Literals *usual)
{
    return with_more(scratch, table, usual, add_tests_of_windows);
}

Literals with_product_literals(Arena *scratch, const Table *table, const Literals *usual)
{
    return with_more(scratch, table, usual, add_tests_of_products);
}
