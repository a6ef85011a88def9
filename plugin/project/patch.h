/* Writes a change as a patch that `git apply` takes. */
#ifndef PROJECT_PATCH_H
#define PROJECT_PATCH_H

#include <stdio.h>

#include "findings/edits.h"
#include "support/file.h"

/* The file lies below `folder`, where the patch applies. */
void write_patch(Arena *arena, FILE *stream, const char *folder, const Contents *old,
                 const FileChange *change);

#endif
