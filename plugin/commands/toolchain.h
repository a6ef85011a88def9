/* What is learnt once about Clang and the project's compilers. Thread-safe. */
#ifndef COMMANDS_TOOLCHAIN_H
#define COMMANDS_TOOLCHAIN_H

#include <pthread.h>

#include "support/map.h"
#include "support/text.h"

typedef struct {
    Arena arena;
    pthread_mutex_t lock;
    const char *own_include; /* the folder of check_op_params.h, or NULL */
    Strings query_globs;     /* from --query-driver */
    Map targets;
} Toolchain;

/* How Clang can stand in for one compiler with one set of flags. */
typedef struct {
    Strings flags; /* those of the given flags that it accepts, and its own */
    Strings macros;
    const char *gcc_headers; /* or NULL */
    const char *advice;      /* for a file that then fails to parse, or NULL */
} Target;

void toolchain_open(Toolchain *toolchain);
void toolchain_close(Toolchain *toolchain);

/* `flags` choose a machine, a dialect or a system root, each in one word. `compiler` may be NULL
 * where no headers are needed. */
const Target *toolchain_target(Toolchain *toolchain, const char *compiler, const char *directory,
                               const char *language, const Strings *flags);

#endif
