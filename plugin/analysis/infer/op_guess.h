/* Tells ops from the other functions that take tensors. */
#ifndef ANALYSIS_OP_GUESS_H
#define ANALYSIS_OP_GUESS_H

#include "analysis/infer/evidence.h"

/* Why the function is taken for no op, or NULL. One that takes no tensor is an op only if inference
 * then finds that it writes a buffer. */
const char *why_no_op(const Evidence *evidence);

/* Whether it is worth following its body to ask that. */
bool may_take_tensors(Unit *unit, const Signature *signature);
bool may_be_kernel(const Signature *signature);

bool takes_tensors(const Evidence *evidence);

bool returns_tensor(const Unit *unit, const Signature *signature);

#endif
