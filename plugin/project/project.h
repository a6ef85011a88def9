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
    Map compiled;       /* the places of ops' definitions, annotations, braces and fresh stubs */
    Map defined;        /* identities */
    Map messages;       /* of the failures and the cautions */
    Map disputed_fixes; /* diagnostics whose fix differs between units */
    Map missing_annotations; /* definitions that do not see the annotation that they have elsewhere
                              */
    Map braces_by_name;      /* of definitions, both as places */
    Map plain_bodies;        /* the braces of functions that are no ops */
    VEC(struct External *) externals;
} Project;

/* A zeroed Project is empty. These copy what they keep. */
void project_add_unit(Project *project, Unit *unit, const Settings *settings,
                      const Findings *findings);
void project_add_failure(Project *project, const char *message);
void project_add_caution(Project *project, const char *message); /* which may be NULL */

/* Completes and sorts `findings` and `ops`. */
void project_finish(Project *project);

#endif
