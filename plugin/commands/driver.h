/* Asks a project's compiler for its target and its system includes. */
#ifndef COMMANDS_DRIVER_H
#define COMMANDS_DRIVER_H

#include "support/text.h"

typedef struct {
    const char *target;      /* NULL if the compiler gave no answer */
    Strings flags;           /* that make Clang see the same headers */
    Strings macros;          /* and the same types */
    const char *own_headers; /* GCC's folder of them, or NULL */
} DriverFacts;

/* The path of the compiler if it may be run: it is named like one and lies in a PATH folder, or it
 * matches one of the globs. Else NULL. */
const char *trusted_compiler(Arena *arena, const char *compiler, const char *directory,
                             const Strings *globs);

/* `flags` are those that choose a target, a language or a system root. */
DriverFacts query_driver(Arena *arena, const char *compiler, const Strings *flags);

/* The target in a name such as arm-none-eabi-gcc, or NULL. */
const char *target_in_name(Arena *arena, const char *compiler);

#endif
