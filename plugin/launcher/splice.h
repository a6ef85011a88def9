/* Writes stubs into the overlay's copies, each on the line of its body's brace. */
#ifndef LAUNCHER_SPLICE_H
#define LAUNCHER_SPLICE_H

#include "launcher/review.h"

typedef VEC(Review) Reviews;

/* `compiler` is a command with no arguments yet. On failure, a review says why. */
void splice_stubs(Overlay *overlay, Reviews *reviews, const Strings *compiler);

#endif
