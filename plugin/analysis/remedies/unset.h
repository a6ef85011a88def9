/* The remedy where the body uses a shape that the annotation calls `unset`. */
#ifndef REMEDIES_UNSET_H
#define REMEDIES_UNSET_H

#include "analysis/remedies/remedies.h"

/* It makes callers fill that in. */
Remedy remedy_for_unset(Machine *machine, const Mishap *mishap);

#endif
