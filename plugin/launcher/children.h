/* Runs the launcher's compilers so that it ends as they do, and leaves no file behind. */
#ifndef LAUNCHER_CHILDREN_H
#define LAUNCHER_CHILDREN_H

#include "support/process.h"

/* What a shell gives for a program that it cannot run. */
enum { STATUS_NOT_FOUND = 127 };

/* Returns the exit status, or -1 with errno set if the program cannot be run. If a signal ends the
 * child, or we are sent one, we end by it. */
int run_child(Arena *arena, const Strings *command, ProcessOptions options);

typedef struct {
    bool has_succeeded;
    Text output, errors;
} Captured;

/* The same with the output and the errors kept, whatever `options` says of them. */
Captured capture_child(Arena *arena, const Strings *command, ProcessOptions options);

/* A folder for plain files, which is made on first use and removed if a signal ends us. NULL, with
 * errno set, if it cannot be made. */
const char *temporary_folder(Arena *arena);
void remove_temporary_folder(void);

#endif
