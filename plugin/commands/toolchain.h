/* What is learnt once about Clang and the project's compilers. Thread-safe. */
#ifndef COMMANDS_TOOLCHAIN_H
#define COMMANDS_TOOLCHAIN_H

#include <pthread.h>

#include "commands/language.h"
#include "support/map.h"

/* Whether Clang takes these flags without an error. */
typedef bool FlagTest(const Strings *flags);

typedef struct {
    Arena arena;
    pthread_mutex_t lock;
    FlagTest *accepts;
    const char *own_include;
    Map targets;

    /* The owner may set these before the first use. */
    Strings query_globs;   /* from --query-driver */
    Strings project_roots; /* real paths; a header within one is never a stranger's */
} Toolchain;

/* How Clang can stand in for one compiler with one set of flags. */
typedef struct {
    const char *problem; /* why it cannot, else NULL */
    const char *caution; /* how it falls short, else NULL */
    const char *advice;  /* for a file that then fails to parse, or NULL */
    Strings flags;       /* those of the given flags that it accepts, and its own */
    Strings macros;
    const char *gcc_headers; /* or NULL */
} Target;

/* The folder of check_op_params.h. */
const char *own_include_folder(Arena *arena);

void toolchain_open(Toolchain *toolchain, FlagTest *accepts);
void toolchain_close(Toolchain *toolchain);

/* `flags` choose a machine, a dialect or a system root, each in one word. `compiler` may be NULL
 * where no headers are needed. */
const Target *toolchain_target(Toolchain *toolchain, const char *compiler, const char *directory,
                               const Language *language, const Strings *flags);

#endif
