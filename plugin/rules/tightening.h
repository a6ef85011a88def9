/* The two halves of `--tighten`. Where an op is defined, one works out its amendments. The other
 * then writes those, in each unit that declares it. */
#ifndef RULES_TIGHTENING_H
#define RULES_TIGHTENING_H

#include "rules/body.h"

/* Adds to the findings the remedies of the op's faults, and of those that it has after them. If
 * there is none, it returns all its faults; else some. */
Faults add_tightening(Check *check, const Contract *contract, unsigned kinds);

/* Whether the op in hand can be given all these. If its text is in the way, a caution tells how to
 * make the latest of them by hand. */
bool can_be_written(Check *check, const Contract *contract, const Amendments *all,
                    const Amendments *latest);

Tightening tightening_of(Check *check, const Contract *contract, Amendments amendments);

/* A diagnostic with its edits for each annotation and each stub. `tightenings` is by op. */
Findings tightening_edits(Unit *unit, const Map *tightenings);

#endif
