/* Builds and runs the ops of one unit, and reports on them. */
#ifndef FUZZ_UNIT_RUN_H
#define FUZZ_UNIT_RUN_H

#include "fuzz/mending/mending.h"
#include "fuzz/survey.h"
#include "rules/check.h"

/* All that is known of an op's run. */
typedef struct {
    Op *op;
    Entrant *entrant;
    Blueprint *blueprint;
    Program program;
    size_t number; /* among the program's ops */

    Runner runner;       /* stays open if there are crashes */
    const char *problem; /* the runner's, or NULL */
    int32_t unplain_block;
    Tally tally;
    Crashes crashes;
    Mending mending;
} OpRun;

typedef struct {
    Survey *survey;
    Check check;
    HostSource source;
    VEC(OpRun *) ops;
} UnitRun;

/* A Visitor, once the survey is finished and the workshop is open. */
Findings fuzz_unit(void *survey, Unit *unit, const Settings *settings, const ParseRequest *request);

/* report.c: each crash, with its remedy; and with `--tighten`, the op's amendments. */
void report_crashes(UnitRun *unit_run, const OpRun *run);

/* gaps.c: what kept the op from being called, or from being called in every way. */
void report_gaps(UnitRun *unit_run, const OpRun *run);

/* saving.c. These do nothing without `--save`. The second gives the file's path, or NULL. */
void save_driver(UnitRun *unit_run, const OpRun *run);
const char *save_crash(UnitRun *unit_run, const OpRun *run, const Crash *crash, size_t number,
                       const char *finding);

#endif
