/* The suppression comments of clang-tidy, with the same meaning. */
#ifndef FINDINGS_SUPPRESS_H
#define FINDINGS_SUPPRESS_H

#include "model/unit.h"

/* Spelt in two parts, or clang-tidy would obey it here. */
#define SUPPRESS_WORD                                                                              \
    "NO"                                                                                           \
    "LINT"

bool is_suppressed(Arena *arena, Source *source, size_t offset, const char *rule);

/* Whether the span lies in a use of a macro that has such a comment on a line of its definition. */
bool is_suppressed_by_macro(Unit *unit, Span span, const char *rule);

#endif
