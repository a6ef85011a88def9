/* Saves a translation unit as a precompiled header. */
#ifndef LIBCLANG_PRECOMPILED_H
#define LIBCLANG_PRECOMPILED_H

#include <clang-c/Index.h>

#include "support/arena.h"

/* Returns a file that is open and unlinked, so that nothing is left behind; or -1. */
int save_precompiled(Arena *arena, CXTranslationUnit tu);

#endif
