/* Spells what a stub passes to the runtime for a refusal's message. */
#ifndef STUBS_MESSAGE_TEXT_H
#define STUBS_MESSAGE_TEXT_H

#include "contract/checks/checks.h"

/* An expression for these words, and then the refusal's origin where that applies. */
const char *words_text(Arena *arena, const char *words, const Refusal *refusal, bool expands);

/* The arguments of cop_unmet_. */
const char *message_text(Arena *arena, const Refusal *refusal, bool expands);

#endif
