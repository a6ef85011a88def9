/* The suppression comments of clang-tidy, with the same meaning. */
#ifndef FINDINGS_SUPPRESS_H
#define FINDINGS_SUPPRESS_H

#include "model/source.h"

/* Spelt in two parts, or clang-tidy would obey it here. */
#define SUPPRESS_WORD                                                                              \
    "NO"                                                                                           \
    "LINT"

bool is_suppressed(Arena *arena, Source *source, size_t offset, const char *rule);

#endif
