/* File names. */
#ifndef SUPPORT_PATH_H
#define SUPPORT_PATH_H

#include "support/text.h"

/* `path` as seen from the absolute `folder`, with no `.`, `..` or doubled slash. Links are resolved
 * only where a `..` follows one. */
const char *path_join(Arena *arena, const char *folder, const char *path);

/* The same from the current folder. */
const char *path_absolute(Arena *arena, const char *path);

/* The one name that the file has: absolute, with links resolved if it exists. */
const char *path_real(Arena *arena, const char *path);

/* The folder of an absolute path, or NULL for the root. */
const char *path_parent(Arena *arena, const char *path);

const char *path_name(const char *path);

/* What follows the name's last dot, or "". */
const char *path_extension(const char *path);

/* The rest of `path` if it lies below `folder`, else NULL. */
const char *path_below(const char *folder, const char *path);

/* The way from one real path, a folder's, to another. */
const char *path_from(Arena *arena, const char *folder, const char *path);

/* Whether it is the folder, or lies below it. */
bool path_is_within(const char *folder, const char *path);
bool path_is_within_any(const Strings *folders, const char *path);

/* Matches a glob in which `*` and `?` stay within one name and `**` crosses folders. A path also
 * matches if one of its folders does. */
bool path_matches(Arena *arena, const char *glob, const char *path);

/* The nearest folder at or above the current one that holds `.git`, or else the current one. */
const char *repository_root(Arena *arena);

/* From the root, if it lies below that. */
const char *path_in_repository(const char *root, const char *path);

#endif
