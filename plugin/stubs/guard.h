/* The one generator of stubs, for every route. */
#ifndef STUBS_GUARD_H
#define STUBS_GUARD_H

#include "contract/meaning/contract.h"

#define STUB_MACRO "COP_GUARD"

typedef struct Guard {
    Strings items;            /* the arguments of COP_GUARD */
    const char *text;         /* the same, with commas between */
    const char *expanded;     /* that again, with none of the user's macros */
    size_t declaration_count; /* of the first items, which check nothing */
} Guard;

/* NULL unless the op has a contract and is defined in this unit. */
const Guard *guard_of(Unit *unit, Op *op);

#endif
