/* Finds the sources through which a fragment is to be checked. A fragment is a planned file that no
 * command compiles, and that another file includes: a header, or a source of a unity build.
 *
 * The search reads #include lines and ignores #if, so it only proposes. A fragment that no parse
 * turns out to include is checked by itself after all. */
#ifndef PROJECT_FRAGMENTS_H
#define PROJECT_FRAGMENTS_H

#include "commands/toolchain.h"
#include "project/plan.h"

typedef struct {
    Jobs first;     /* the plan's other jobs, and those that include a fragment */
    Jobs fragments; /* with every header that no command compiles */
    Map fragment_paths;
    Map contract_paths; /* of the headers that were named, and may hold contracts */
    Strings unread;     /* the assembly that is built beside those */
} Schedule;

Schedule schedule_jobs(Arena *arena, const RunPlan *plan, const RunOptions *options,
                       Configs *configs, Toolchain *toolchain);

/* The files that are judged in a unit that is read for its fragments: those, and the ones that
 * define an op whose contract is in a header that was named. */
const Map *judged_through(const Schedule *schedule, Unit *unit);

#endif
