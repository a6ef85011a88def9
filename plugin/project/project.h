/* Merges the findings of many units, and adds what only they together can show. Not thread-safe.
 * The result does not depend on the order of the units. */
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "project/cross_check.h"
#include "project/op_list.h"

typedef struct {
    Arena arena;
    Findings findings;
    OpList ops;
    CrossCheck cross_check;

    Map diagnostics_by_key;
    Map messages;          /* of the failures and the cautions */
    Map compiled;          /* the places of ops' definitions, annotations, braces and fresh stubs */
    Map disputed_fixes;    /* diagnostics whose fix differs between units */
    Map braces_by_name;    /* of definitions, both as places */
    Strings unread;        /* the files that were passed over for their language */
    bool has_tensor_types; /* some unit has a layout or a view */
    Map plain_bodies;      /* the braces of functions that are no ops */
} Project;

/* A zeroed Project is empty. These copy what they keep. */
void project_add_unit(Project *project, Unit *unit, const Settings *settings,
                      const Findings *findings);
void project_add_failure(Project *project, const char *message);
void project_add_caution(Project *project, const char *message); /* which may be NULL */

/* Completes and sorts `findings` and `ops`. */
void project_finish(Project *project);

#endif
