/* Builds a driver into a program, with guards, sanitizers and the harness. */
#ifndef FUZZ_BUILD_H
#define FUZZ_BUILD_H

#include <pthread.h>

#include "commands/flags.h"

#define SANITIZERS "address,array-bounds,null,integer-divide-by-zero"

/* A file of the run, as the host compiles it. */
typedef struct {
    const char *path;
    Strings flags;
    const char *gcc_headers; /* join the flags once they are found to be needed; may be NULL */
    bool is_extra; /* `--with` names it, so it is linked whether anything needs it or not */
} HostSource;

/* Set the first two fields and the lock, and zero the rest. */
typedef struct {
    VEC(HostSource) sources; /* are compiled only once a driver lacks something */
    Strings link_flags;

    pthread_mutex_t lock; /* over the rest */
    Arena arena;
    const char *archive;
    const char **objects;    /* for each source that has been compiled; else NULL */
    const char *first_error; /* of a source that did not compile, or NULL */
} Linker;

typedef struct {
    const char *path;    /* or NULL */
    const char *problem; /* why there is none */
    bool is_drivers_fault;
    Strings missing; /* the symbols that nothing defines: see MISSING_BASE */
} Program;

/* What is not installed, with its package; or NULL. `root` is LLVM's. */
const char *lacking_tool(Arena *arena, const char *root, const char *resources);

const char *llvm_tool(Arena *arena, const char *name);

/* `driver` is a text that includes the source. */
Program build_program(Arena *arena, Linker *linker, const char *driver, HostSource *source);

/* host_flags.c. The result of the first is all in the arena. */
HostSource host_source(Arena *arena, const char *path, const Flags *flags);
Strings link_flags_in(Arena *arena, const Strings *flags);

#endif
