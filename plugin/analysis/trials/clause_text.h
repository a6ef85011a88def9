/* Spells a formula over an op's arguments as a clause would. */
#ifndef TRIALS_CLAUSE_TEXT_H
#define TRIALS_CLAUSE_TEXT_H

#include "analysis/trials/memory.h"

/* For a message. NULL if it has no spelling. */
const char *formula_in_words(const Assumptions *assumptions, const Symbolic *formula);

/* For an annotation, so with the casts that the body has used in the memory's runs. NULL also if
 * the clause could read what is not there. */
const char *formula_as_clause(Memory *memory, const Symbolic *formula);

#endif
