/* Spells a literal, in a `where` or as a clause of its subject's: see literals.h. */
#include <inttypes.h>
#include <string.h>

#include "analysis/contracts/dtypes.h"
#include "analysis/remedies/compounds.h"
#include "analysis/remedies/literals.h"
#include "cop_internal.h"

static const char *operand_text(Arena *arena, const Column *column, Operator outer)
{
    return column->precedence > 0 && column->precedence < operator_precedence(outer)
               ? format_string(arena, "(%s)", column->text)
               : column->text;
}

static const char *right_text(Arena *arena, const Literal *literal)
{
    if (literal->form == LITERAL_NEGATED)
        return format_string(
            arena, literal->right->precedence > 0 || *literal->right->text == '-' ? "-(%s)" : "-%s",
            literal->right->text);
    EACH (named, literal->left->names) {
        if (!literal->right && named->value == literal->number &&
            (literal->op == OPERATOR_EQUAL || literal->op == OPERATOR_NOT_EQUAL))
            return named->name;
    }
    return literal->right                 ? operand_text(arena, literal->right, OPERATOR_ADD)
           : literal->number == INT32_MAX ? "INT32_MAX"
                                          : format_string(arena, "%" PRId64, literal->number);
}

const char *literal_text(Arena *arena, const Literal *literal)
{
#define ENUMERATOR(name, value, text) [value] = "COP_DTYPE_" #name,
    static const char *const DTYPES[] = {COP_DTYPES_(ENUMERATOR)};
    const Column *left = literal->left;
    if (is_on_elements(left) || literal->form == LITERAL_IN_SET)
        return NULL;
    if (left->kind == COLUMN_POINTER || left->kind == COLUMN_BOOL)
        return format_string(arena, "%s%s", literal->op == OPERATOR_EQUAL ? "!" : "", left->text);
    if (literal->form == LITERAL_DIVIDES && !literal->right)
        return format_string(arena, "%s %% %" PRId64 " == 0", factor_text(arena, left),
                             literal->number);
    if (literal->form == LITERAL_DIVIDES)
        return format_string(arena,
                             literal->right->precedence > 0 ? "%s %% (%s) == 0" : "%s %% %s == 0",
                             factor_text(arena, left), literal->right->text);
    const char *right = left->kind == COLUMN_DTYPE && !literal->right ? DTYPES[literal->number]
                                                                      : right_text(arena, literal);
    if (literal->op == OPERATOR_GREATER_EQUAL &&
        strspn(left->text, "0123456789") == strlen(left->text))
        return format_string(arena, "%s <= %s", right, left->text);
    return format_string(arena, "%s %s %s", operand_text(arena, left, OPERATOR_ADD),
                         operator_text(literal->op), right);
}

/* A bound takes the place of another only if both are numbers, since it is then the tighter. Else
 * its twin may be free. */
static Amendment bound_on_elements(Arena *arena, const ParamContract *subject,
                                   const Literal *literal)
{
    static const struct {
        Operator op;
        KeyId key, twin;
        const char *shift;
    } BOUNDS[] = {{OPERATOR_GREATER_EQUAL, KEY_MIN, KEY_ABOVE, "- 1"},
                  {OPERATOR_GREATER, KEY_ABOVE, KEY_MIN, "+ 1"},
                  {OPERATOR_LESS_EQUAL, KEY_MAX, KEY_BELOW, "+ 1"},
                  {OPERATOR_LESS, KEY_BELOW, KEY_MAX, "- 1"}};
    size_t row = 0;
    while (BOUNDS[row].op != literal->op)
        row++;
    const Clause *old = clause_of(subject, BOUNDS[row].key);
    const char *value = right_text(arena, literal);
    if (!old || (!literal->right && old->value->kind == EXPR_NUMBER))
        return (Amendment){subject->index, NULL, KEYS[BOUNDS[row].key].name, value};
    return clause_of(subject, BOUNDS[row].twin)
               ? (Amendment){0}
               : (Amendment){subject->index, NULL, KEYS[BOUNDS[row].twin].name,
                             format_string(arena, "%s %s", value, BOUNDS[row].shift)};
}

Amendment literal_amendment(Arena *arena, const Contract *contract, const Literal *literal)
{
    const Column *left = literal->left;
    const ParamContract *subject =
        left->subject == SIZE_MAX ? NULL : subject_at(contract, left->subject);
    const Clause *dtype = subject ? clause_of(subject, KEY_DTYPE) : NULL;
    if (subject && is_on_elements(left))
        return bound_on_elements(arena, subject, literal);
    if (subject && left->kind == COLUMN_POINTER && literal->op == OPERATOR_NOT_EQUAL)
        return (Amendment){subject->index, kind_of(subject->kind->family, PRESENCE_REQUIRED)->name,
                           NULL, NULL};
    if (subject && left->kind == COLUMN_DTYPE && !literal->right &&
        (!dtype || dtype->value->kind == EXPR_SET))
        return (Amendment){subject->index, NULL, KEYS[KEY_DTYPE].name,
                           dtypes_text(arena, literal->form == LITERAL_IN_SET
                                                  ? (uint64_t)literal->number
                                                  : COP_BIT(literal->number))};
    return (Amendment){SIZE_MAX, NULL, KEYS[KEY_WHERE].name, literal_text(arena, literal)};
}
