/* Finds the clauses that rule an op's crashes out.
 *
 * Crashes that one clause may be expected to mend have one *cause*. For each cause, calls near its
 * crashes are made, and those that fail and those that work become the table of
 * analysis/remedies/table.h, which suggests clauses. A suggestion is resolved as the annotation
 * would be, and held to new calls: it must refuse each that fails, and accept each that works.
 *
 * One fault may hide another. So a whole new search then runs under all the remedies, and what it
 * finds starts another round. */
#ifndef FUZZ_MENDING_H
#define FUZZ_MENDING_H

#include <time.h>

#include "findings/amendment.h"
#include "fuzz/plan/blueprint.h"
#include "fuzz/running/crashes.h"

typedef struct {
    Crashes crashes;
    Amendments remedy;  /* none if no simple clause is known to do */
    bool is_body_wrong; /* no call was found that comes to the faulting code and is safe */
    bool is_open;       /* its remedy is still to be found, or has let a crash through */
    bool is_one_place;  /* else it has each overrun of its block */
} Cause;

static inline bool is_of_cause(const Cause *cause, const Stop *stop)
{
    const Stop *own = &cause->crashes.items[0]->stop;
    return have_one_cause(own, stop) && (!cause->is_one_place || own->address == stop->address);
}

typedef struct {
    VEC(Cause *) causes;
    Amendments all;
    uint64_t calls; /* that ran to their end in the last search, under those */
    bool is_whole;  /* none of them crashed */
} Mending;

/* `calls` and `seed` are those of the search that found the crashes. */
Mending mend(Blueprint *blueprint, Runner *runner, const Crashes *crashes, uint64_t calls,
             uint64_t seed);

/* ---- remedy.c ------------------------------------------------------------------------------- */

/* The tables of the calls that are left after these amendments. Returns false if the annotation
 * would be wrong, or too large. */
bool amended_tables(Blueprint *blueprint, const Amendments *amendments, cop_fuzz_op *tables);

/* Clauses that rule the cause out among the calls that `given` leaves. `hints` are tried first. */
typedef VEC(Amendments) Hints;
Amendments fitted_remedy(Blueprint *blueprint, Runner *runner, Cause *cause,
                         const Amendments *given, const Hints *hints, time_t deadline);

/* ---- null_tests.c --------------------------------------------------------------------------- */

/* No call is made with NULL in a struct's field, so no row of a table speaks for those that work.
 * This puts `!pointer ||` where a clause follows one that the body tests. */
Amendments with_null_tests(Blueprint *blueprint, const Amendments *amendments);

#endif
