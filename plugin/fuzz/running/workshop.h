/* The temporary folder of a pass of `fuzz`, and the programs that run in it. A signal that ends us
 * ends those first, and removes the folder. There is one workshop, and it is thread-safe. */
#ifndef FUZZ_WORKSHOP_H
#define FUZZ_WORKSHOP_H

#include "support/process.h"

/* Call it while there is no other thread. So many programs run at a time. Returns false, with errno
 * set, if the folder cannot be made. */
bool workshop_open(size_t seats);
void workshop_close(void);

/* A new, empty folder in it. */
const char *workshop_folder(Arena *arena);

/* These stand around work that keeps a core busy, and do not nest. */
void take_seat(void);
void leave_seat(void);

/* Calls `work` with each number below `count`, on as many threads as there are seats. */
void side_by_side(size_t count, void (*work)(void *context, size_t number), void *context);

/* As process_start. */
pid_t start_child(Arena *arena, const Strings *command, ProcessOptions options);

/* Waits for it, or else kills it, and kills whatever it has started. Returns its status. */
int end_child(pid_t child, bool waits);

typedef struct {
    bool has_succeeded;
    const char *output; /* with its errors */
} ToolRun;

ToolRun run_tool(Arena *arena, const Strings *command, const char *folder);

#endif
