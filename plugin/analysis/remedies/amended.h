/* The contract that an op would have after some amendments. */
#ifndef REMEDIES_AMENDED_H
#define REMEDIES_AMENDED_H

#include "contract/meaning/contract.h"
#include "findings/amendment.h"

/* The op, resolved anew. Its contract is NULL if the annotation would be wrong. */
Op *amended_op(Unit *unit, const Contract *contract, const Amendments *amendments);

/* NULL if the annotation would be wrong here, or in a file that has only the declaration. */
const Contract *amended_contract(Unit *unit, const Contract *contract,
                                 const Amendments *amendments);

/* What takes `unset` off a subject's shape, or off the dims of its pattern. */
Amendment setting_shape(Arena *arena, const ParamContract *subject);

/* The same for some of `rank` dims that are each a field. `axes` has a bit for each. */
Amendment setting_axes(Arena *arena, const ParamContract *subject, uint32_t axes, size_t rank);

/* As advice, such as "add `where = n > 0`". */
const char *amendments_text(Arena *arena, const Contract *contract, const Amendments *amendments);

#endif
