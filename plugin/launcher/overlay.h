/* Shows a compiler other text under the names of the user's files, which stay untouched.
 *
 * GCC has no option for this, and Clang's would show in whatever records the command. So a library
 * is preloaded that redirects reading (preload/preload.c). Where that cannot reach the compiler,
 * as when it is linked statically, the copies are mounted over the files in a private namespace. */
#ifndef LAUNCHER_OVERLAY_H
#define LAUNCHER_OVERLAY_H

#include <sys/stat.h>

#include "launcher/children.h"
#include "support/map.h"

#define STANDARD_INPUT "-"

/* One of the user's files. */
typedef struct {
    const char *path, *key;
    Text original;
    struct stat status;
    bool is_read_once; /* a pipe or the like, so the overlay must always have a copy */
    bool is_replaced;
    uint64_t digest; /* of the copy */
} UserFile;

/* Set `arena` and zero the rest to start one. */
typedef struct {
    Arena *arena;
    const char *problem; /* the first thing that went wrong, else NULL */
    Map files_by_key;
    VEC(UserFile *) files;
    bool uses_mounts;
    bool bars_ccache; /* the real compile may differ from the trial, so no cache may keep it */
} Overlay;

/* Reads a file, once whatever its names are. NULL if it cannot be read. */
UserFile *overlay_read(Overlay *overlay, const char *path);

void overlay_replace(Overlay *overlay, UserFile *file, const Text *text);

/* Gives every file its own text again. */
void overlay_restore(Overlay *overlay);

/* Has GCC read headers as text: a precompiled one may have been made without their stubs. */
void overlay_hide_precompiled_headers(Overlay *overlay);

/* Finds a way in which this compiler, with any programs that run it, sees the overlay. */
bool overlay_connect(Overlay *overlay, const Strings *compiler);

/* The processes that have opened a copy through the library since overlay_note_readers. Each is its
 * program's real path, and then its arguments. */
typedef VEC(Strings) Readers;
void overlay_note_readers(Overlay *overlay);
Readers overlay_readers(Overlay *overlay);

/* Runs the user's command, as run_child does, with our streams. */
int overlay_run(Overlay *overlay, const Strings *command);

/* Runs a command of our own, which must leave no trace. */
Captured overlay_ask(Overlay *overlay, const Strings *command);

#endif
