/* Whether code does anything that a caller could miss, other than to print. */
#ifndef ANALYSIS_EFFECTS_H
#define ANALYSIS_EFFECTS_H

#include "model/unit.h"

/* A function prints if it is one of libc's for output, or its body or its `format` attribute shows
 * it. One that cannot be seen may do anything. */
bool has_effect(Unit *unit, Node *node);

#endif
