/* How much there is behind an argument, where the call itself shows that. */
#ifndef ANALYSIS_ROOM_H
#define ANALYSIS_ROOM_H

#include "model/unit.h"

/* For an array, a compound literal, a variable's address or a constant offset into one of those:
 * how many values of this type fit from there on, or bytes for void. Else it is negative. */
int64_t visible_room(Unit *unit, Node *argument, const Type *element);

#endif
