/* An output buffer that may be longer than the dims which are passed for it say.
 *
 * A caller sizes the buffer by those dims. Where the op works one of them out for itself, as in
 *
 *     length = out_dims->h * out_dims->w * in_dims->c * multiplier
 *
 * the body stays within that length, and yet overruns the buffer if `out_dims->c` is less. A dim
 * that the op merely takes from its input, as it does the batch, is left alone: callers often do
 * not fill it in. */
#ifndef FAULTS_SHORT_DIMS_H
#define FAULTS_SHORT_DIMS_H

#include "analysis/faults/faults.h"

/* Returns whether the subject is such a buffer, and then sets the fault and its remedy. */
bool find_short_dims(const Assumptions *assumptions, size_t buffer, Fault *fault);

#endif
