#include "analysis/remedies/compounds.h"

#include <inttypes.h>

const char *factor_text(Arena *arena, const Column *column)
{
    bool is_product = column->precedence == operator_precedence(OPERATOR_MULTIPLY);
    int depth = 0;
    for (const char *c = column->text; *c; c++) {
        depth += (*c == '(') - (*c == ')');
        is_product = is_product && (depth > 0 || (*c != '/' && *c != '%'));
    }
    return column->precedence == 0 || is_product ? column->text
                                                 : format_string(arena, "(%s)", column->text);
}

Column *constant_column(Arena *arena, const Table *table, int64_t value)
{
    Column *column = NEW(arena, Column);
    column->subject = SIZE_MAX;
    column->text = format_string(arena, "%" PRId64, value);
    for (size_t row = 0; row < table->row_count; row++)
        column->values[row] = value;
    return column;
}

Column *combined_column(Arena *arena, const Table *table, const Column *left, Operator op,
                        const Column *right)
{
    Column *column = NEW(arena, Column);
    column->subject = SIZE_MAX;
    column->precedence = operator_precedence(op);
    bool is_loose = right->precedence > 0 && right->precedence < column->precedence;
    column->text = format_string(
        arena, "%s %s %s",
        left->precedence > 0 && left->precedence < column->precedence ? factor_text(arena, left)
                                                                      : left->text,
        operator_text(op),
        op == OPERATOR_MULTIPLY || is_loose ? factor_text(arena, right) : right->text);
    for (size_t row = 0; row < table->row_count; row++) {
        int64_t a = left->values[row], b = right->values[row], *result = &column->values[row];
        bool overflows = op == OPERATOR_MULTIPLY ? __builtin_mul_overflow(a, b, result)
                         : op == OPERATOR_ADD    ? __builtin_add_overflow(a, b, result)
                                                 : __builtin_sub_overflow(a, b, result);
        add_row_to(&column->absent, row,
                   has_row(&left->absent, row) || has_row(&right->absent, row));
        add_row_to(&column->invalid, row,
                   overflows || has_row(&left->invalid, row) || has_row(&right->invalid, row));
    }
    return column;
}

const Column *shifted_column(Arena *arena, const Table *table, const Column *column, int64_t by)
{
    return by == 0
               ? column
               : combined_column(arena, table, column, by > 0 ? OPERATOR_ADD : OPERATOR_SUBTRACT,
                                 constant_column(arena, table, by > 0 ? by : -by));
}
