/* Writes amendments into annotations, and keeps the rest of their text as it is. */
#ifndef STUBS_AMENDMENT_EDIT_H
#define STUBS_AMENDMENT_EDIT_H

#include "findings/amendment.h"
#include "stubs/annotation_edit.h"

Amendments amendments_renamed(Arena *arena, const Amendments *amendments, const Signature *from,
                              const Signature *to);

/* For each annotation that the op has in this unit. `names` has those that the amendments use for
 * the parameters. Empty if a macro hides any of the places. */
Replacements amendment_edits(Unit *unit, Op *op, const Signature *names,
                             const Amendments *amendments);

#endif
