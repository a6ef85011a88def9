/* Finds what rules an op out in its declarations, and where they disagree. */
#ifndef CONTRACT_DECLARATIONS_H
#define CONTRACT_DECLARATIONS_H

#include "contract/meaning/contract.h"

/* Each adds one problem at most. */
void check_can_be_op(Unit *unit, const Op *op, Resolution *resolution);
void check_declarations_agree(Unit *unit, const Op *op, Resolution *resolution);

/* The kinds and what follows them, each in a text that stays the same if parameters, parts and
 * symbols are renamed. */
Strings entries_without_names(Unit *unit, const ParsedAnnotation *annotation, bool is_expanded);

#endif
