/* What a function does with its arguments, on all its paths, as formulas over those arguments.
 *
 *     static int steps(int size, int step) { return step < 0 ? 0 : size / step; }
 *
 * has one *event*, "divides by p1, when not p1 < 0", and the result `p1 < 0 ? 0 : p0 / p1`. At a
 * call `steps(8, p->stride)`, the caller puts its own values in the place of p0 and p1, and the
 * event becomes one of its own. So each body is followed once, however many paths lead to it. */
#ifndef ANALYSIS_SUMMARY_H
#define ANALYSIS_SUMMARY_H

#include "analysis/flow/library.h"
#include "analysis/symbolic/symbolic.h"

/* How much work one body may take, in steps of the algebra. */
enum { FUNCTION_BUDGET = 1000000 };

/* Each kind, with its subject. Only what happens to the inputs is an event. */
typedef enum {
    EVENT_FOLLOW,  /* a pointer that may be NULL */
    EVENT_REQUIRE, /* the same, which is passed to a function that says that it needs it */
    EVENT_READ,    /* an address */
    EVENT_WRITE,   /* an address; also sets `value` */
    EVENT_OUTPUT,  /* a tensor that is passed to an op as its output */
    EVENT_DIVIDE,  /* a divisor, or a factor of one */
    EVENT_FREE     /* a pointer */
} EventKind;

typedef struct Event {
    EventKind kind;
    const Symbolic *subject, *value;
    Scalar type; /* of what is read or written; TYPE_VOID for bytes that are copied */
    const Condition *when;
    Dependencies written; /* before it */
    bool is_muted;        /* it may happen, but no fault is to be concluded from it */
    Spot site;
    const char *callee;        /* that is called there, or NULL */
    const struct Event *inner; /* within that callee, or NULL */
    size_t branches_before;
} Event;

/* A test of the function's own. */
typedef struct {
    Spot site;
    const Condition *reached, *holds;
} Branch;

typedef struct {
    bool is_known;       /* else it could not be followed, and the rest is not set */
    bool misses_callee;  /* it comes to a function that another file may define */
    bool has_arithmetic; /* as a routine, or in a callee */
    VEC(Event *) events;
    VEC(Branch) branches;
    const Condition *returns, *succeeds; /* without a crash; and with no error either */
    const Symbolic *result;              /* NULL if it has none */
    Dependencies written, stored;        /* see State in execution.h */
    Symbolics cut_short; /* the counters of loops that a successful call may leave early */
    Symbolics escaped;   /* pointers that code out of sight may use */
} Summary;

/* A unit has one, in its arena. */
typedef struct BodyAnalysis {
    Unit *unit;
    Algebra algebra;
    Map routines, summaries, views, layouts, assumptions;
    Map conditional_code; /* by path */
    bool misses_function; /* something that was asked for needs one that another file may define */
    bool is_provisional; /* and then the unit will be checked again, so its findings do not count */
} BodyAnalysis;

BodyAnalysis *analysis_of(Unit *unit);
const Routine *own_routine(BodyAnalysis *analysis, Function *definition);

/* NULL if its body is out of sight. */
const Routine *routine_called(BodyAnalysis *analysis, const Routine *caller, const Callee *callee);

const Summary *summary_of(Unit *unit, Function *definition);
const Summary *summary_of_routine(BodyAnalysis *analysis, const Routine *first);

/* The summary of what a routine calls, if that has been worked out; else NULL. */
const Summary *callee_summary(BodyAnalysis *analysis, const Routine *caller, const Callee *callee);

/* Whether it may write anything that is reached through this parameter. */
bool writes_through(const Summary *summary, size_t param);

/* Those that it tests for NULL, and those whose being NULL makes a callee do something. */
Symbolics tested_pointers(Algebra *algebra, const Summary *summary);

/* When the value is one that says that a call failed. */
const Condition *is_error_when(Algebra *algebra, const Symbolic *value);

#endif
