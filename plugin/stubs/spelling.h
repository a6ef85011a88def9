/* Spells a contract's checks as the items of a stub. lib/check_op_params/clauses.h has the macros.
 */
#ifndef STUBS_SPELLING_H
#define STUBS_SPELLING_H

#include "contract/checks/checks.h"

typedef struct {
    Unit *unit;
    Arena *arena;
    const Contract *contract;
    bool expands_macros;
    bool *needs_role; /* for each subject: whether an item names it, and relies on a declaration */
} Speller;

Strings spell_checks(Speller *speller);

/* The items that must come before those, once they have been spelt. */
Strings spell_declarations(const Speller *speller);

#endif
