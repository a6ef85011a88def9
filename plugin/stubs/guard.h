/* The one generator of stubs, for every route. */
#ifndef STUBS_GUARD_H
#define STUBS_GUARD_H

#include "model/unit.h"

#define STUB_MACRO "COP_GUARD"

typedef struct Guard {
    Strings items;          /* the arguments of COP_GUARD */
    const char *text;       /* the same, with commas between */
    Strings expanded_items; /* these two again, with none of the user's macros */
    const char *expanded;
} Guard;

/* The guard of an op that is defined in this unit and has no error. */
const Guard *guard_of(Unit *unit, Op *op);

/* The COP_FAILURE_VALUE that applies to a definition, or NULL. */
const FailureValue *failure_value_of(Unit *unit, Function *definition);

/* The last item of a guard, or NULL if the result has no failure value. */
const char *guard_ending(Unit *unit, Function *definition, bool is_expanded);

/* The parameter that would hide a name of this file-scope expression from a stub, or NULL. */
const Param *param_hiding(const Signature *signature, const char *expression);

/* The order in which a guard checks the parameters: left to right, but those that a length reads
 * come before its list. */
const size_t *guard_order(Unit *unit, const Op *op);

typedef struct {
    Node *node;
    bool is_first, is_statement; /* of the body; of any block */
} Stub;

typedef VEC(Stub) Stubs;

Stubs stubs_in(Unit *unit, Function *definition);

/* Whether the op's body starts with the stub that guard_of gives, and has no other. */
bool has_fresh_stub(Unit *unit, Op *op);

#endif
