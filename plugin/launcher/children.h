/* Runs the launcher's compilers so that it ends as they do, and leaves no file behind. */
#ifndef LAUNCHER_CHILDREN_H
#define LAUNCHER_CHILDREN_H

#include "support/process.h"

#define AS_OURS                                                                                    \
    ((ProcessOptions){STREAM_INHERITED, STREAM_INHERITED, STREAM_INHERITED, NULL, false})

/* Returns the exit status. If a signal ends the child, or we were sent one, we end by it. */
int run_child(Arena *arena, const Strings *command, ProcessOptions options);

/* Runs a command with `input`, if there is one, on standard input. Returns false if it fails. */
bool capture_child(Arena *arena, const Strings *command, const Text *input, Text *output,
                   Text *errors);

/* A path in the temporary folder, which is made on first use. NULL if it cannot be. */
const char *temporary_path(Arena *arena, const char *name);
void remove_temporaries(void);

/* Becomes the command. Returns an exit status if that fails. */
int become(Arena *arena, const Strings *command);

#endif
