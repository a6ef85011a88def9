/* Says in words what a kind checks. */
#ifndef CONTRACT_DESCRIBE_H
#define CONTRACT_DESCRIBE_H

#include "contract/kinds.h"

/* Lines of plain text, with the limits of the profile that COP_PROFILE names ("" for none). */
const char *describe_kind(Arena *arena, const Kind *kind, const char *profile_name);

#endif
