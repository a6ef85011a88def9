/* Shows that the compile which made an object read the text with the stubs.
 *
 * The compiler proper must have opened a copy of the overlay, to do more than preprocess. Or ccache
 * has: its part of the cache for these stubs holds only what the compiler that saw the overlay in
 * the trial has made. Mounts need no proof, since every process of the compile has them. */
#ifndef LAUNCHER_PROOF_H
#define LAUNCHER_PROOF_H

#include "launcher/review.h"

/* After the compile, with the readers noted. */
bool has_read_stubs(Overlay *overlay, const Review *review);

#endif
