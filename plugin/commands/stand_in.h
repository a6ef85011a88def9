/* Has Clang parse for a target that it lacks, such as Xtensa, as another with the same types. */
#ifndef COMMANDS_STAND_IN_H
#define COMMANDS_STAND_IN_H

#include "commands/driver.h"

/* The flags that choose such a target. None if Clang has none like it. */
Strings stand_in_flags(Arena *arena, const DriverFacts *facts);

/* The flags that replace that target's macros with the compiler's own. */
Strings stand_in_macros(Arena *arena, const DriverFacts *facts);

#endif
