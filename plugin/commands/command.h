/* Compile commands, as build tools record them. */
#ifndef COMMANDS_COMMAND_H
#define COMMANDS_COMMAND_H

#include "commands/language.h"

/* With this variable set, `cc` guards the ops that it can, and says nothing of the others. It is
 * for `fuzz`, which reports those itself and does not call them. */
#define GUARD_WHAT_CAN_BE "COP_GUARD_WHAT_CAN_BE_"

typedef struct {
    const char *directory, *file; /* absolute */
    Strings arguments;            /* any launchers, the compiler, then its flags */
    Strings added;                /* flags from our own command line, which apply to the file */
    bool is_listed;               /* it comes from an entry of the database */
    bool is_borrowed;             /* `file` is a neighbour of the one to check */
} Command;

/* Splits as a POSIX shell does, without expanding anything. */
Strings split_command(Arena *arena, const char *text, size_t size);

/* Splits as GCC splits a response file: a backslash escapes within any quotes. */
Strings split_response_file(Arena *arena, const char *text, size_t size);

/* Replaces each @FILE with its words. Returns why that failed, or NULL. */
const char *expand_response_files(Arena *arena, const char *directory, Strings *arguments);

/* Where "gcc" starts in "arm-none-eabi-gcc-12", or NULL if no compiler is named so. */
const char *compiler_word(const char *name);

/* How many of the first words run the compiler without being it: `ccache`, `check-op-params cc`. */
size_t count_launchers(const Strings *arguments);

/* Whether the flag's value is the next argument. */
bool takes_value(const char *flag);

/* Whether a program of this name caches compiles, or sends them elsewhere. */
bool is_cache(const char *name);

#endif
