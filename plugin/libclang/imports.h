/* Gets single declarations from a preamble. libclang can only list them all, which loads them all.
 * So a header of ours is put before the file, and names the wanted ones in a prototype. */
#ifndef LIBCLANG_IMPORTS_H
#define LIBCLANG_IMPORTS_H

#include "libclang/reading.h"

#define IMPORTS_HEADER "/check-op-params-imports.h"

/* The text of that header. The names are of functions, variables, enumerators or types in C. */
const char *imports_text(Arena *arena, const Strings *names);

/* The first and the last declaration of each, in a unit that was parsed with the header. */
Cursors read_imports(Reading *reading);

#endif
