/* What a file includes, as far as its text shows: no #if is worked out, and no macro expanded. */
#ifndef COMMANDS_INCLUDES_H
#define COMMANDS_INCLUDES_H

#include "commands/flags.h"

typedef struct {
    const char *name;             /* without its quotes or brackets */
    const char *path, *real_path; /* NULL unless it is beside the file, or in one of the folders */
} Inclusion;

typedef VEC(Inclusion) Inclusions;

/* A zeroed one is empty. Free its arena. */
typedef struct {
    Arena arena;
    Map by_header;     /* of Inclusions, for each list of folders */
    bool follows_once; /* a header's inclusions are given only to the first file that reaches it */
} InclusionCache;

/* Those of the file, and of each header that it reaches in the flags' include folders. */
Inclusions inclusions_from(Arena *arena, InclusionCache *cache, const char *path,
                           const Flags *flags);

#endif
