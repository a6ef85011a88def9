/* The remedy of a wrong dtype where no trial shows the fault, as in a loop up to a count that the
 * layout hides. The summary is enough if the body has only one use for the data. */
#ifndef FAULTS_SOLE_DTYPE_H
#define FAULTS_SOLE_DTYPE_H

#include "analysis/faults/faults.h"

/* Empty unless every call that succeeds uses the tensor's data as one type, or would if its loops
 * had a round. */
Remedy sole_dtype_remedy(Assumptions *assumptions, size_t subject);

#endif
