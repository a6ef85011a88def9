/* Turns a compile command into flags for libclang. Only flags that change what is parsed are kept,
 * so none that writes a file or loads a plugin gets through. */
#ifndef COMMANDS_FLAGS_H
#define COMMANDS_FLAGS_H

#include "commands/command.h"
#include "commands/toolchain.h"
#include "findings/config.h"

/* libclang does not visit what a C++ module exports. This macro, which is as long as that keyword,
 * can take its place. */
#define EXPORT_STAND_IN "cop_e_"

typedef struct {
    const char *problem; /* why there are none, else NULL */
    const Target *target;
    Strings general;
    Strings prelude;          /* -D, -U and -include, whose effect a preamble already holds */
    bool is_borrowed;         /* from a neighbour in the database */
    const Language *language; /* NULL for assembly and the like; the rest is then empty */
    Strings include_folders;  /* those that the command names */
    Strings
        own_system_folders; /* whose headers are the project's, though Clang calls them system */
    bool is_auto_injected;
    Strings portable; /* the command's folders, macros and forced includes */
} Flags;

/* For checking `path`, which the command compiles or is a neighbour of. */
Flags flags_for(Arena *arena, Toolchain *toolchain, const Command *command, const Config *config,
                const char *path);

/* For reading what the command's compiler has already preprocessed. */
Flags flags_for_preprocessed(Arena *arena, Toolchain *toolchain, const Command *command,
                             const char *triple, const Language *language);

/* A text that is the same for flags that parse alike. */
const char *flags_key(Arena *arena, const Flags *flags);

#endif
