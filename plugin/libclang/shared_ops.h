/* Judges the ops of a preamble once, and not again for each file that opens with it.
 *
 * An op that the preamble only declares, and that is sound there, has the same findings in every
 * file that does not declare it again. And any file that could be a guest gives the rest of the
 * preamble's findings. Once one has, other files are read as guests, which do not load the
 * preamble's declarations. A guest annotates nothing. In C, it may define and call ops, and then
 * imports those that it names (`imports.h`).
 *
 * These functions are thread-safe, and take a NULL preamble too. */
#ifndef LIBCLANG_SHARED_OPS_H
#define LIBCLANG_SHARED_OPS_H

#include "libclang/preamble.h"

/* From the parse of an opening. */
struct SharedOps *shared_ops_of(Arena *keep, Unit *unit);

/* Sets `is_judged` in the ops that another file has judged. */
void pass_over_judged_ops(const Preamble *preamble, Unit *unit);

/* For a unit whose findings have been kept. */
void mark_ops_as_judged(const Preamble *preamble, Unit *unit);

/* The same, if no rule that is on follows calls, which would make the unit's findings its own. */
void mark_opening_as_judged(const Preamble *preamble, Unit *unit);

/* Sets `is_guest` and `imports`, if the opening has been judged and the text looks like a guest. */
void plan_guest(Arena *arena, ParseRequest *request);

/* Whether a unit that was read as a guest is one. */
bool guest_holds(const Preamble *preamble, Unit *unit);

#endif
