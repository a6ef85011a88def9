/* Says a remedy as a person would, and as the annotation already says such things. */
#ifndef REMEDIES_POLISH_H
#define REMEDIES_POLISH_H

#include "contract/meaning/contract.h"
#include "findings/amendment.h"

/* The same amendments, with `min = 1` for `where = n > 0`, `rank = 4` for `where = x.rank == 4`,
 * and a symbol for the dim that it names. */
Amendments polished(Arena *arena, const Contract *contract, const Amendments *amendments);

/* The symbol that the pattern of a tensor which is always there has for an axis, or NULL. */
const char *symbol_at(const ParamContract *subject, size_t axis);

/* The `where` after the kinds that a new one implies, and so is to replace; or NULL. No two replace
 * the same. */
const Entry *where_replaced_by(const Entries *trailing, const Amendments *all,
                               const Amendment *amendment);

#endif
