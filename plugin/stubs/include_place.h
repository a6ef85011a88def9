/* Where a file can take the include of our header.
 *
 * That brings in the C library's headers, and a *feature macro* such as _GNU_SOURCE has no effect
 * after the first of those. */
#ifndef STUBS_INCLUDE_PLACE_H
#define STUBS_INCLUDE_PLACE_H

#include "model/source.h"

/* After the include guard, the includes and the feature macros that open the file, and under no
 * `#if` of theirs; or else after its first comment. */
size_t place_for_include(Arena *arena, Source *source);

/* Whether it defines a feature macro after it has included a header. */
bool has_late_feature_macro(Arena *arena, const Source *source);

#endif
