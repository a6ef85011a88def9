/* Values as formulas over a function's arguments, and conditions on them.
 *
 * Equal formulas are one object, so they are compared by address. A condition is an ordered binary
 * decision diagram whose atoms are comparisons: see condition.h. */
#ifndef ANALYSIS_SYMBOLIC_H
#define ANALYSIS_SYMBOLIC_H

#include "analysis/flow/routine.h"

/* Which inputs a value may depend on. For each parameter, there is a bit for its own value and one
 * for each field that is reached through it. Inputs that share a bit are only doubted together. */
enum { TRACKED_PARAMS = 16, ON_VALUE = 1, ON_ELEMENTS = 2 };
typedef struct {
    uint32_t params[TRACKED_PARAMS];
    bool has_world; /* globals, and what unknown functions return */
} Dependencies;

extern const Dependencies NO_DEPENDENCIES;

Dependencies all_dependencies(void);

void dependencies_add(Dependencies *to, const Dependencies *more);
Dependencies dependencies_shared(const Dependencies *a, const Dependencies *b);
bool dependencies_overlap(const Dependencies *a, const Dependencies *b);

/* Adds all that can be reached through the parameters that it has. */
Dependencies dependencies_deepened(Dependencies dependencies);

/* Each kind, with the fields that it sets. */
typedef enum {
    SYMBOLIC_CONSTANT,   /* number, is_error */
    SYMBOLIC_PARAM,      /* number */
    SYMBOLIC_COUNTER,    /* how many rounds of some loop have run */
    SYMBOLIC_OPAQUE,     /* only its dependencies are known */
    SYMBOLIC_MEMORY,     /* an address that is not NULL, of something that is no input */
    SYMBOLIC_HOLDER,     /* the address of something that holds `left` */
    SYMBOLIC_FIELD,      /* an address: left, name, and a number for the name */
    SYMBOLIC_INDEX,      /* an address: left, right, and the stride in `number` */
    SYMBOLIC_LOAD,       /* what was at the address `left` on entry */
    SYMBOLIC_OPERATION,  /* left, op, right. An atom is an OPERATOR_LESS or an OPERATOR_EQUAL */
    SYMBOLIC_CONVERSION, /* left */
    SYMBOLIC_CHOICE      /* test ? left : right */
} SymbolicKind;

typedef struct Condition Condition;

typedef struct Symbolic {
    SymbolicKind kind;
    Operator op;
    Scalar type;
    bool is_error;
    int64_t number;
    const char *name;
    const struct Symbolic *left, *right;
    const Condition *test;

    /* These follow from the above. */
    size_t order;  /* in which it was made */
    size_t latest; /* the highest order of the counters and the opaque values in it */
    unsigned weight;
    int root; /* the parameter that an address or a load starts from, else -1 */
    bool is_opaque;
    Dependencies dependencies;
} Symbolic;

typedef VEC(const Symbolic *) Symbolics;

struct Condition {
    const Symbolic *atom; /* the latest one is on top */
    const Condition *yes, *no;
    Condition *next; /* in its bucket */
    uint32_t serial;
    uint32_t mark, place; /* for walks */
};

typedef VEC(const Condition *) Conditions;

extern const Condition *const ALWAYS, *const NEVER;
extern const Scalar SCALAR_INT64, SCALAR_POINTER;

/* Makes and owns formulas. Set `arena` and `budget`, and zero the rest. */
typedef struct {
    Arena *arena;
    long budget; /* in steps. Once it is below 0, results mean nothing */
    Map symbolics, fields;
    VEC(Condition *) nodes;
    Conditions listed;
    Condition **buckets;
    size_t made, bucket_count;
    uint32_t marks;
    struct Decision *decisions; /* a cache */
} Algebra;

const Symbolic *symbolic_constant(Algebra *algebra, int64_t number);
const Symbolic *symbolic_error(Algebra *algebra, int64_t number);
const Symbolic *symbolic_param(Algebra *algebra, size_t index, Scalar type);
const Symbolic *symbolic_memory(Algebra *algebra);
const Symbolic *symbolic_holder(Algebra *algebra, const Symbolic *value);

/* Each call of these gives a value that no other has. */
const Symbolic *symbolic_counter(Algebra *algebra);
const Symbolic *symbolic_opaque(Algebra *algebra, Dependencies dependencies);

const Symbolic *symbolic_field(Algebra *algebra, const Symbolic *owner, const char *name);
const Symbolic *symbolic_index(Algebra *algebra, const Symbolic *pointer, const Symbolic *index,
                               int64_t stride);
const Symbolic *symbolic_load(Algebra *algebra, const Symbolic *address, Scalar type);
const Symbolic *symbolic_conversion(Algebra *algebra, const Symbolic *value, Scalar type);
const Symbolic *symbolic_choice(Algebra *algebra, const Condition *test, const Symbolic *yes,
                                const Symbolic *no);

/* `type` is that of the operands. A comparison gives 0 or 1. */
const Symbolic *symbolic_operation(Algebra *algebra, const Symbolic *left, Operator op,
                                   const Symbolic *right, Scalar type);
const Condition *symbolic_compare(Algebra *algebra, const Symbolic *left, Operator op,
                                  const Symbolic *right, Scalar type);
const Condition *symbolic_truth(Algebra *algebra, const Symbolic *value);

/* The pointer that an address is computed from, by fields and indexes alone. */
const Symbolic *base_of(const Symbolic *address);

/* What a value is converted from, or else itself. It may be NULL. */
const Symbolic *without_conversions(const Symbolic *value);

/* All that can be read through the value, if it is a pointer or an address; else its dependencies.
 */
Dependencies dependencies_behind(const Symbolic *value);

/* The bit of what is at an address that has a root. */
Dependencies dependencies_at(const Symbolic *address, Scalar type);

bool is_constant_zero(const Symbolic *value);

/* C's arithmetic in a type. Returns false where it has no result. */
bool compute(int64_t left, Operator op, int64_t right, Scalar type, int64_t *result);
int64_t wrapped(int64_t value, Scalar type);

#endif
