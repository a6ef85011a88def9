/* Follows all the paths of a routine at once. Each block has one state, in which values that differ
 * between paths are choices. execution.c has the control flow, execution_code.c the expressions,
 * execution_calls.c the calls, and events.c records what they do. */
#ifndef ANALYSIS_EXECUTION_H
#define ANALYSIS_EXECUTION_H

#include "analysis/summaries/slots.h"
#include "analysis/summaries/summary.h"
#include "analysis/symbolic/substitution.h"

typedef struct {
    const Condition *path_condition; /* when this point is reached; NULL if it is not */
    Slots slots;
    Dependencies written; /* the inputs that may have been overwritten; the world, for any effect */
    Dependencies stored;  /* what the values that were put into memory may depend on */
} State;

typedef struct {
    BodyAnalysis *analysis;
    Algebra *algebra;
    const Routine *routine;
    Summary summary;
    State state, *entries;
    struct Iteration *iteration;    /* of the innermost loop, or NULL */
    const Symbolic *error, *answer; /* the two sorts of results so far, or NULL */
    const Symbolic *anything;       /* stands for each index or value that says nothing */
    Substitution *call;             /* while the events of a callee are added */
    Map similar_events, index_counts, escaped;
} Execution;

Summary execute(BodyAnalysis *analysis, const Routine *routine);

const Symbolic *execute_code(Execution *execution, const Code *code);
const Symbolic *execute_call(Execution *execution, const Code *call);

/* These happen where the state's path condition holds, and the event's own `when` and that of its
 * inner event, if it has them. */
void add_event(Execution *execution, Event event);
void add_division(Execution *execution, Event event);

/* The same for a read or a write, which also follows the pointer. */
void add_access(Execution *execution, Event event);

/* Notes that a pointer, if the value is one, is now out of sight. */
void let_escape(Execution *execution, const Symbolic *value);

/* Notes that the value is now somewhere in memory. */
void note_stored(Execution *execution, const Symbolic *value);

#endif
