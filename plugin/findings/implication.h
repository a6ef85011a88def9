/* What the text of a condition says by itself, so that two clauses that say the same become one. */
#ifndef FINDINGS_IMPLICATION_H
#define FINDINGS_IMPLICATION_H

#include <stdint.h>

#include "support/text.h"

/* The operands of `&&`, or of `||`, outside any parentheses. The whole text, if it is not made so.
 */
Strings operands_between(Arena *arena, const char *condition, const char *connective);

/* A condition of the form `left op right`. */
typedef struct {
    const char *left, *op, *right; /* all NULL if it has another form */
    bool is_with_number;           /* on the right; then `op` is never `<` or `>` */
    int64_t number;
} Relation;

/* What is compared with a number is taken to be an integer, so `n > 0` gives `n >= 1`. */
Relation relation_in(Arena *arena, const char *condition);

/* True only if the weak one holds wherever the strong one does. */
bool condition_implies(const char *strong, const char *weak);

#endif
