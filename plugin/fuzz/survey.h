/* What the units of a run must know of each other before any op is called. */
#ifndef FUZZ_SURVEY_H
#define FUZZ_SURVEY_H

#include "fuzz/campaign.h"
#include "fuzz/plan/blueprint.h"
#include "fuzz/running/build.h"

/* An op that is to be run. */
typedef struct {
    const char *key;    /* the same in each unit that has this definition */
    const char *runner; /* which of those runs it */
    const char *label;  /* for the names of files; no other op has it */
    bool is_claimed;
    CallCount calls;
} Entrant;

typedef struct {
    const FuzzOptions *options;
    const RunOptions *run;
    const char *saved_in; /* the real path of the folder for --save, or NULL */
    bool shows_progress;
    Linker linker;

    pthread_mutex_t lock; /* over the rest */
    Arena arena;
    Makers makers;
    VEC(Entrant *) entrants;
    Map entrants_by_key;
    size_t finished;
} Survey;

/* A Visitor that finds nothing. Its context is the Survey. */
Findings survey_unit(void *context, Unit *unit, const Settings *settings,
                     const ParseRequest *request);

/* Puts all in an order that does not depend on that of the units. */
void finish_survey(Survey *survey);

/* NULL unless this unit is to run the op. */
Entrant *claim_op(Survey *survey, Unit *unit, const ParseRequest *request, const Op *op);

/* Counts so many more ops as done. */
void show_progress(Survey *survey, size_t finished);

#endif
