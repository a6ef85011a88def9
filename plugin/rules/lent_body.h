/* Holds an op's body in memory only while that op is checked. Its nodes and its graph are most of
 * what a large file needs, and fresh memory is slow. Whoever asks for the body later has it read
 * again. */
#ifndef RULES_LENT_BODY_H
#define RULES_LENT_BODY_H

#include "model/unit.h"

/* Reads the body into an empty arena. It must not have been read yet. */
void lend_body(Unit *unit, Function *definition, Arena *arena);

/* Keeps what later rules ask of the body, and frees the arena. */
void take_back_body(Unit *unit, Function *definition);

#endif
