/* Finds the user's macros in a clause, by comparing its text before and after they are expanded. */
#ifndef CONTRACT_MACROS_H
#define CONTRACT_MACROS_H

#include "contract/expression.h"

/* Returns false if the two cannot be matched. */
bool find_macros(Arena *arena, const char *written, const char *expanded, MacroUses *uses);

#endif
