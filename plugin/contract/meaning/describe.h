/* Says in words what a kind checks. */
#ifndef CONTRACT_DESCRIBE_H
#define CONTRACT_DESCRIBE_H

#include "contract/meaning/contract.h"

/* Lines of plain text, with the limits of the profile that COP_PROFILE names ("" for none). */
const char *describe_kind(Arena *arena, const Kind *kind, const char *profile_name);

const char *describe_layouts(Arena *arena);
const char *describe_key(Arena *arena, KeyId key);

/* A subject's clauses in words, a line each; "" if it has none. */
const char *describe_clauses(Arena *arena, const Contract *contract, size_t index);

/* What it stands for, and where it gets its value. */
const char *describe_symbol(Arena *arena, const Contract *contract, const Symbol *symbol);

#endif
