/* Asks a project's compiler for its target, its macros and its system includes. */
#ifndef COMMANDS_DRIVER_H
#define COMMANDS_DRIVER_H

#include "support/map.h"
#include "support/text.h"

typedef struct {
    const char *name; /* with its parameters */
    const char *value;
} Macro;

typedef struct {
    const char *target;      /* NULL if the compiler gave no answer */
    Strings flags;           /* that make Clang see the same headers */
    const char *own_headers; /* GCC's folder of them, or NULL */
    VEC(Macro) macros;
    Map macro_values; /* by name */
} DriverFacts;

/* The path of the compiler if it matches one of the globs of --query-driver. Else NULL. */
const char *allowed_compiler(Arena *arena, const char *compiler, const char *directory,
                             const Strings *globs);

/* The same, or if it is named like a compiler and lies in a PATH folder. */
const char *trusted_compiler(Arena *arena, const char *compiler, const char *directory,
                             const Strings *globs);

/* `flags` are those that choose a target, a language or a system root. */
DriverFacts query_driver(Arena *arena, const char *compiler, const Strings *flags);

/* The target in a name such as arm-none-eabi-gcc, or NULL. */
const char *target_in_name(Arena *arena, const char *compiler);

#endif
