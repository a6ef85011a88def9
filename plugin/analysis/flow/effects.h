/* Whether code does anything that a caller could miss, other than to print. */
#ifndef ANALYSIS_EFFECTS_H
#define ANALYSIS_EFFECTS_H

#include "model/unit.h"

/* A function prints if it is one of libc's for output, or its body or its `format` attribute shows
 * it. One that cannot be seen may do anything. */
bool has_effect(Unit *unit, Node *node);

/* The ways in which it, or what it calls, may end without returning. The other is an exit or a long
 * jump. */
enum { STOPS_BY_ABORT = 1, STOPS_OTHERWISE = 2 };
unsigned stops_in(Unit *unit, const Node *node);

#endif
