/* The ops of many units, each once, with how it is guarded. */
#ifndef PROJECT_OP_LIST_H
#define PROJECT_OP_LIST_H

#include "project/listed_contract.h"
#include "rules/rules.h"

/* Of an op's states in several units, the later one here counts. */
typedef enum {
    OP_DECLARED,
    OP_STUBBED,
    OP_AUTO_INJECTED,
    OP_DISABLED,
    OP_UNGUARDED,
    OP_STALE,
    OP_FAULTY
} OpState;

typedef struct {
    const char *name, *kinds;
    const char *identity; /* the same for a prototype and its definitions */
    Place place;          /* of the definition, if there is one */
    bool is_definition;
    OpState state;
    Level missing_stub;             /* the level of that rule at its place */
    const ListedContract *contract; /* if the list keeps them */
} ListedOp;

/* A zeroed one is empty. */
typedef struct {
    VEC(ListedOp *) all;
    bool keeps_contracts;
    Map by_place;
    Map defined; /* identities */
} OpList;

void op_list_add(Arena *keep, OpList *list, Unit *unit, const Settings *settings, Op *op);

/* Drops the prototypes of ops that are defined, and sorts the rest. */
void op_list_finish(OpList *list);

#endif
