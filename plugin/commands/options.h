/* Reads a compiler's options into one spelling, as GCC and Clang would. */
#ifndef COMMANDS_OPTIONS_H
#define COMMANDS_OPTIONS_H

#include "support/text.h"

/* An option, or an operand if it has no name. */
typedef struct {
    const char *name;
    const char *value; /* NULL if the option is one word that takes none of those below */
} CompilerOption;

typedef VEC(CompilerOption) CompilerOptions;

/* Opens -Wp, -Xpreprocessor and -Xclang, gives long options their short names, and parts the value
 * from -D, -U, -I, -x and the -i... options. Drops the words that match a glob of `removed`. */
CompilerOptions read_compiler_options(Arena *arena, const char *const *words, size_t count,
                                      const Strings *removed);

#endif
