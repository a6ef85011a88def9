/* Paths as URIs. */
#ifndef SUPPORT_URI_H
#define SUPPORT_URI_H

#include "support/text.h"

/* A file: URI for an absolute path, and a relative reference for a relative one. */
const char *uri_of_path(Arena *arena, const char *path);

/* NULL unless it is a file: URI on this machine. */
const char *path_of_uri(Arena *arena, const char *uri);

#endif
