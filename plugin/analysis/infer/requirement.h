/* Adds a condition that a body checks to a draft, with the most specific key that says it. */
#ifndef ANALYSIS_REQUIREMENT_H
#define ANALYSIS_REQUIREMENT_H

#include "analysis/infer/phrase.h"

/* `excuse` is when the check is not reached; with no text, it always is. */
void require(Phrases *phrases, Phrase excuse, Node *condition, bool holds);

#endif
