/* How a body uses its variables, whatever the path. */
#ifndef ANALYSIS_VARIABLES_H
#define ANALYSIS_VARIABLES_H

#include "model/unit.h"

typedef struct {
    VEC(const Variable *) params; /* those that it names */
    Map escaping; /* those that may change unseen: through a pointer, a reference or an unknown node
                   */
    bool binds_reference; /* to something that is not const */
} Locals;

Locals locals_of(Unit *unit, Function *definition);

/* Whether it is a number or a pointer that only the assignments in sight can change. */
bool is_plain_local(const Variable *variable, const Map *escaping);

#endif
