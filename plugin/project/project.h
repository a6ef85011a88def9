/* Merges the findings of many units, and adds what only they together can show. Not thread-safe.
 * The result does not depend on the order of the units. */
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "rules/rules.h"

typedef enum {
    OP_DECLARED,
    OP_STUBBED,
    OP_AUTO_INJECTED,
    OP_UNGUARDED,
    OP_STALE,
    OP_FAULTY
} OpState;

typedef struct {
    const char *name, *kinds;
    const char *identity; /* the same for a prototype and its definitions */
    Place place;          /* of the definition, if there is one */
    OpState state;
} ListedOp;

typedef struct {
    Arena arena;
    Findings findings;
    VEC(ListedOp *) ops;
    Map diagnostics_by_key, ops_by_key, externals_by_key;
    Map compiled;  /* the places of ops' definitions, annotations, braces and fresh stubs */
    Map defined;   /* identities */
    Map conflicts; /* diagnostics whose fix differs between units, and functions that miss their
                      annotation */
    VEC(struct External *) externals;
} Project;

/* A zeroed Project is empty. These copy what they keep. */
void project_add_unit(Project *project, Unit *unit, const Settings *settings,
                      const Findings *findings);
void project_add_failure(Project *project, const char *message);

/* Completes and sorts `findings` and `ops`. */
void project_finish(Project *project);

#endif
