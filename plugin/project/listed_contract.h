/* An op's annotation as data that outlives its unit. */
#ifndef PROJECT_LISTED_CONTRACT_H
#define PROJECT_LISTED_CONTRACT_H

#include "contract/meaning/contract.h"

/* Values are as they are written. */
typedef struct {
    const char *key, *value;
} ListedClause;

/* A parameter or a part. In an op with an error, what is not known is NULL. */
typedef struct {
    const char *name, *type, *kind;
    VEC(ListedClause) clauses;
} ListedSubject;

typedef VEC(ListedSubject) ListedSubjects;

typedef struct {
    const char *result, *on_failure; /* the second may be NULL */
    ListedSubjects params, parts;
    Strings wheres;
} ListedContract;

const ListedContract *listed_contract(Arena *keep, Unit *unit, Op *op);

#endif
