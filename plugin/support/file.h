/* Reads whole files, within a limit, and writes them. */
#ifndef SUPPORT_FILE_H
#define SUPPORT_FILE_H

#include "support/text.h"

#define MIB ((size_t)1024 * 1024)
#define MAX_SOURCE_SIZE (64 * MIB)

typedef struct {
    const char *data; /* terminated */
    size_t size;
    const char *problem; /* why it could not be read, else NULL */
} Contents;

Contents file_read(Arena *arena, const char *path, size_t limit);

/* Also refuses what is not text in an encoding that extends ASCII. */
Contents file_read_text(Arena *arena, const char *path, size_t limit);

bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* The size of the UTF-8 byte order mark that `data` starts with, or 0. */
size_t bom_size(const char *data, size_t size);

/* Returns false, with errno set, if not all could be written. */
bool write_all(int file, const char *bytes, size_t size);

/* The same for a whole file, which is made if it is not there. */
bool file_write(const char *path, const char *bytes, size_t size);

/* A new, private folder under TMPDIR. NULL, with errno set, if it cannot be made. */
char *make_temporary_folder(Arena *arena);

#endif
