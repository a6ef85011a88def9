/* Guards a source that the user has already preprocessed, with 'check-op-params cc ... -E'. */
#ifndef LAUNCHER_PREPROCESSED_H
#define LAUNCHER_PREPROCESSED_H

#include "launcher/review.h"

/* Also takes the markers out. On failure, the review says why. */
void splice_into_preprocessed(Overlay *overlay, Review *review, const Strings *compiler);

#endif
