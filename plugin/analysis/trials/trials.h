/* Trials: an op's body is run, within the checker, on small calls that its contract accepts.
 *
 * A summary speaks for all calls at once, but cannot say where a pointer has got to after four
 * nested loops, or what a loop over the dims has multiplied. A run can, and with dims of 0 to 5 it
 * is short. Sizes that disagree do so at small sizes too. And a fault in a run needs no proof: the
 * call is its witness.
 *
 *     for (int i = 0; i < a->dim[0]; i++)      a = float32[1], b = float32[0]
 *         y[i] = a->data[i] + b->data[i];      reads b's element 0, of 0
 *
 * None of the user's code is executed. The *machine* interprets routines, and what it cannot know,
 * such as the result of a function that is out of sight, is *unknown*. At a branch on that it
 * guesses, and from then on *doubts* whatever the unknown value may depend on: a fault that hangs
 * on anything doubted does not count.
 *
 * Calls are found as a fuzzer finds them. One that takes a new jump is kept, and others are made by
 * changing an input of it, and then *repairing* the rest until the contract holds again. A test
 * that has never gone the other way gives a hint of what to change. The dice are seeded, so the
 * same body gives the same findings.
 *
 * A search that finds nothing proves nothing. */
#ifndef ANALYSIS_TRIALS_H
#define ANALYSIS_TRIALS_H

#include "analysis/trials/machine.h"
#include "analysis/trials/repair.h"

/* How much work one search may take, in codes run and formulas worked out. */
enum { TRIAL_BUDGET = 4000000, LONGEST_RUN = 400000 };

/* A call, with what its run found. */
typedef struct {
    Call call;
    InputSet relevant;
    Mishap mishap; /* of one that shows a fault */
    Hint hint;     /* of one that is still to be tried */
} Trial;

typedef VEC(Trial *) TrialList;

typedef struct Trials {
    Arena arena;
    Machine machine;
    Repair repair;
    Dice dice;
    long budget;
    size_t runs, finished_runs;
    TrialList kept;   /* each took a jump that none before it had */
    TrialList faults; /* the first for each topic */
    TrialList hinted; /* to be tried next */
    Call replayed;

    /* If set, it is called after each run, whose outcome the machine has. */
    void (*observe)(struct Trials *trials, const Call *call);
    void *observer;
} Trials;

/* The op must be defined in this unit. NULL if its body cannot be followed. */
Trials *trials_open(Unit *unit, const Contract *contract);
void trials_close(Trials *trials);

/* Fills in `faults` and `kept`. A brief search ends once it has followed every hint. */
void search_for_faults(Trials *trials, bool is_brief);

/* The trial with this topic's fault, or NULL. If there is none yet, `guidance` may lead to one. */
Trial *trial_showing(Trials *trials, Topic topic, Valuation *guidance);

/* Makes its call as small as it can be. */
void shrink(Trials *trials, Trial *trial);

/* Repairs a call, and runs it. Returns false if that could not be done. */
bool try_call(Trials *trials, Call *call);

/* Gives the call in hand the dtypes that the last run used. Returns false if it had them. */
bool grant_wishes(Trials *trials);

/* These try a call after a change, and then after each that the runs advise. */
void try_hint(Trials *trials, const Trial *base, Hint hint);
void try_variation(Trials *trials, const Trial *base, bool is_wide);

/* The mishap of the last run that has this topic and is not doubted, or NULL. */
const Mishap *mishap_on(const Machine *machine, Topic topic);

/* Runs the trial's call again, as it is. With `traced`, its formulas are added to that. */
bool replay(Trials *trials, const Trial *trial, Trace *traced);

/* call_text.c: the call in words, such as "a = float32[2, 3], axis = -1". */
const char *call_text(Trials *trials, Arena *arena, const Trial *trial);

#endif
