/* Finds the stubs that a body has, and so says how its op is guarded. */
#ifndef STUBS_STATE_H
#define STUBS_STATE_H

#include "stubs/guard.h"

typedef struct {
    Node *node;
    bool is_first, is_statement; /* of the body; of any block */
} Stub;

typedef struct Stubs {
    Stub *items;
    size_t count, capacity;
} Stubs;

Stubs stubs_in(Unit *unit, Function *definition);

typedef enum {
    GUARD_ELSEWHERE,  /* the op is not defined in this unit */
    GUARD_IMPOSSIBLE, /* it has no contract */
    GUARD_MISSING,
    GUARD_STALE,
    GUARD_FRESH /* the body starts with the stub that guard_of gives, and has no other */
} GuardState;

GuardState guard_state(Unit *unit, Op *op);

/* Whether a route that guards in the compile must give the op its guard, or else say why not. */
bool needs_guard_in_compile(Unit *unit, Op *op);

#endif
