/* op-params-redeclaration across units: what no one of them can see. */
#ifndef PROJECT_CROSS_CHECK_H
#define PROJECT_CROSS_CHECK_H

#include "rules/rules.h"

/* A zeroed one is empty. */
typedef struct {
    VEC(struct External *) externals;
    Map externals_by_key;
    Map blamed; /* a file, with the name of a function that was reported there */
} CrossCheck;

void cross_check_add(Arena *keep, CrossCheck *check, Unit *unit, const Settings *settings);

/* `compiled` has the places of the definitions that some unit saw as ops. */
void cross_check_finish(Arena *keep, CrossCheck *check, const Map *compiled, Findings *findings);

/* Whether the diagnostic is about a function that was reported in its file. */
bool cross_check_blames(Arena *arena, const CrossCheck *check, const Diagnostic *diagnostic);

#endif
