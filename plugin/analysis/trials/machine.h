/* Runs a routine on one call: see trials.h.
 *
 * machine.c has the control flow, machine_code.c the expressions, machine_calls.c the calls,
 * regions.c finds what the contract says of each object, and accesses.c holds the run to that. */
#ifndef TRIALS_MACHINE_H
#define TRIALS_MACHINE_H

#include "analysis/trials/formula_values.h"

typedef enum {
    FAULT_NULL,
    FAULT_BOUNDS,
    FAULT_DIVISOR,
    FAULT_WRITE,
    FAULT_DTYPE,
    FAULT_OVERRUN,
    FAULT_KINDS
} FaultKind;

enum { DEEPEST_CALL = 24, MOST_MISHAPS = 32, MOST_WATCHES = 8, MOST_HINTS = 16 };

/* No offset is further than this, so that sums of a few cannot overflow, even in bits. */
#define FARTHEST (INT64_MAX / 32)

/* What a finding is about. A rule has one finding for each. */
typedef struct {
    FaultKind kind;
    size_t subject;    /* or NO_SUBJECT */
    const char *array; /* the name of a local one, or NULL */
} Topic;

bool is_same_topic(Topic one, Topic other);

/* A fault in one run. */
typedef struct {
    Topic topic;
    bool is_of_element; /* of a subject that is a list */
    bool is_of_shape, is_unset, is_write;
    bool is_doubted;         /* the run has guessed at something that may bear on it */
    int64_t value, size;     /* an index and its limit, in elements; or the dtype and its use */
    InputSet inputs;         /* that the index or the divisor comes from */
    const Symbolic *formula; /* of a divisor, in a run that is traced */
    const Code *path[DEEPEST_CALL + 1]; /* the calls that lead to it, and then itself */
    size_t depth;                       /* how many calls */
} Mishap;

/* A place that is followed from run to run: a code, within a call that the op itself makes. */
typedef struct {
    const Code *outer, *inner;
    bool is_reached, has_failed;
    int64_t need; /* how many elements */
} Watch;

/* A change to a call that may take a run further. */
typedef struct {
    const Input *input;
    int64_t value;
} Hint;

/* Two values that a branch has compared. */
typedef struct {
    Concrete left, right;
    Operator op;
} Comparison;

typedef struct {
    const Symbolic *left, *right;
} ComparedPair;

/* What a run has compared, indexed with or divided by, as formulas. */
typedef struct {
    Symbolics values;
    VEC(ComparedPair) pairs;
    VEC(int64_t) periods; /* the sizes of blocks: constants that it steps or divides by */
} Trace;

/* What the runs so far have done in a routine: for each jump, whether it was taken. */
typedef struct {
    const Routine *routine;
    struct BlockMarks {
        unsigned char *taken;
        unsigned hinted_in, hints; /* the last run in which it gave any; and how many in all */
    } *blocks;
} Coverage;

typedef struct {
    Coverage *coverage;
    Concrete *slots;
    Object **locals;
} Frame;

typedef enum {
    RUN_GOES_ON,
    RUN_SUCCEEDED,
    RUN_FAILED,  /* it returned an error, or aborted */
    RUN_CRASHED, /* on NULL, or on a division by zero */
    RUN_LOST,    /* it came to something that cannot be guessed at */
    RUN_TOO_LONG
} RunState;

/* What one run has found out. */
typedef struct {
    RunState state;
    long steps;
    size_t mishap_count, hint_count;
    bool has_new_coverage, has_used_data, has_empty_data, has_idle_loop;
    InputSet decisive; /* that a branch, an index or a divisor has depended on */
    InputSet relevant; /* those, and the extents of what was used */
    Doubts doubted;
    Doubts leaked; /* into memory that is out of sight */
    const RoutineBlock *first_guess;
    InputSet overflowed; /* the inputs of a product that did not fit its type */
    bool has_overflowed_size;
    Hint advice; /* gets past a fault, if it has an input */
    struct Wish {
        const Symbolic *formula;
        int64_t dtype;
    } wishes[8]; /* likewise: the dtypes that data was used as */
    size_t wish_count;
    Comparison last_test; /* that depended on an input */
} Outcome;

typedef struct {
    Memory memory;
    BodyAnalysis *analysis;
    Coverage *op;
    Map coverages, callees, layouts;
    size_t jumps_taken;
    bool has_guessed;        /* in any run */
    Inputs free_inputs;      /* the optional pointers, which matter though nothing tests them */
    VEC(int64_t) capacities; /* of local arrays */
    struct Product {
        InputSet left, right;
    } products[8]; /* narrow ones, of two inputs */
    size_t product_count;

    /* These are set for a run. */
    long most_steps;
    Trace *traced; /* or NULL */
    Topic watched;
    Watch watches[MOST_WATCHES];
    size_t watch_count;

    Outcome outcome;
    Mishap mishaps[MOST_MISHAPS];
    Hint hints[MOST_HINTS];
    VEC(Region *) regions;
    Frame *frame;
    const Code *calls[DEEPEST_CALL + 1];
    size_t depth;
    Comparison comparison; /* the latest */
} Machine;

void machine_open(Machine *machine, Arena *arena, const Assumptions *assumptions,
                  const Routine *routine);
void machine_close(Machine *machine);

/* The call must meet the contract, as far as that can be told; `doubted` is where it cannot.
 * Returns false, and runs nothing, if the call has sizes that no real one has. */
bool machine_run(Machine *machine, Call *call, Doubts doubted);

/* A change to an input of this comparison that would turn it the other way, if there is one. */
Hint hint_to_turn(Machine *machine, const Comparison *comparison, uint64_t dice);

/* ---- Within a run --------------------------------------------------------------------------- */

static inline bool is_running(const Machine *machine)
{
    return machine->outcome.state == RUN_GOES_ON;
}

void end_run(Machine *machine, RunState state);
Coverage *coverage_of(Machine *machine, const Routine *routine);

Concrete run_routine(Machine *machine, Coverage *coverage, const Concrete *arguments, size_t count);
Concrete run_code(Machine *machine, const Code *code);
Concrete run_call(Machine *machine, const Code *call);

Concrete converted(Machine *machine, Concrete value, Scalar type);

/* Whether it is a hidden field that is taken to have none of the values that the body tests for.
 * Each of those may imply a shape, as a packed layout does; what is left over should not. */
bool is_ordinary(Machine *machine, Concrete value);

/* tracing.c. `name` is that of a constant which the value is compared with, or NULL. */
void trace(Machine *machine, Concrete value);
void trace_period(Machine *machine, Operator op, int64_t constant);
void trace_stride(Machine *machine, const Code *set);
void trace_comparison(Machine *machine, Concrete left, Concrete right);
void note_quantity(Machine *machine, Concrete value);
void note_name(Machine *machine, Concrete value, int64_t constant, const char *name);

/* regions.c */
bool find_regions(Machine *machine);
void set_free(Machine *machine, Input *input);
Region *add_region(Machine *machine, Object *object, Region region);
const Layout *layout_of_tensor(Machine *machine, size_t subject, const Symbolic *tensor);

/* accesses.c. An access of no type is one of bytes. */
typedef struct {
    const Code *code;
    Concrete pointer;
    Scalar type;
    int64_t width;
    bool is_write;
} Access;

/* Returns whether it stays within what is there. */
bool judge_access(Machine *machine, const Access *access);
void judge_divisor(Machine *machine, const Code *code, Concrete divisor);
void judge_null(Machine *machine, const Code *code, Concrete pointer);

/* Notes that the run has come to this code, if it is watched. */
Watch *pass_watch(Machine *machine, const Code *code);

/* Settles what only the end of a run can tell. */
void finish_judging(Machine *machine);

#endif
