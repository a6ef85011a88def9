/* The suppression comments of clang-tidy, with the same meaning. */
#ifndef CORE_SUPPRESS_H
#define CORE_SUPPRESS_H

#include "core/source.h"

/* Spelt in two parts, or clang-tidy would obey it here. */
#define SUPPRESS_WORD                                                                              \
    "NO"                                                                                           \
    "LINT"

bool is_suppressed(Arena *arena, Source *source, size_t offset, const char *rule);

#endif
