/* Replaces a user's file whole, or not at all. */
#ifndef PROJECT_REPLACE_FILE_H
#define PROJECT_REPLACE_FILE_H

#include "support/file.h"

#define CHANGED_MEANWHILE "it changed while it was being checked; run again"

/* NULL if the file can be replaced. */
const char *why_not_writable(Arena *arena, const char *path);

/* Keeps the mode and the owner, and gives up if the file no longer holds `old`. `path` has no link
 * in it. Returns why nothing was written, or NULL. */
const char *replace_file(Arena *arena, const char *path, const Contents *old, const Text *text);

/* The same for a file that may be new, and whose old text does not matter. */
const char *write_whole_file(Arena *arena, const char *path, const Text *text);

#endif
