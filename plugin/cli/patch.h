/* Writes a change as a patch that `git apply` takes. */
#ifndef CLI_PATCH_H
#define CLI_PATCH_H

#include <stdio.h>

#include "core/edits.h"
#include "core/file.h"

/* The file lies below `folder`, where the patch applies. */
void write_patch(Arena *arena, FILE *stream, const char *folder, const Contents *old,
                 const FileChange *change);

#endif
