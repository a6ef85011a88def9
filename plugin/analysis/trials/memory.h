/* The memory of a trial: see trials.h.
 *
 * A routine names fields and knows no offsets, so memory is a tree. An *object* is a variable, a
 * field, or what a pointer points to. It holds elements of one width, and has its fields as
 * children. A pointer is an object and an offset into it.
 *
 * What the caller passed is made up as it is first read. Each such value is an *input*, and a
 * *call* is one number for each input. The inputs and their objects last from run to run; all that
 * a run writes or makes is forgotten when the next one starts. */
#ifndef TRIALS_MEMORY_H
#define TRIALS_MEMORY_H

#include "analysis/contracts/assumptions.h"

enum { MOST_INPUTS = 400 };

/* Sets, in which members that share a bit are only ever taken together. */
typedef uint64_t InputSet;
typedef uint64_t Doubts; /* for each subject, its sizes and its elements; and the world */

#define ALL_DOUBTS UINT64_MAX
#define ELEMENT_DOUBTS UINT64_C(0x2AAAAAAAAAAAAAAA)
#define WORLD_DOUBT (UINT64_C(1) << 63)

typedef struct Object Object;

typedef struct {
    int64_t value;
    const char *name;
} NamedValue;

typedef VEC(NamedValue) NamedValues;

typedef struct {
    size_t number; /* its place in a call */
    Object *object;
    Object *target; /* of a pointer */
    Scalar type;
    const Symbolic *formula;
    InputSet bit;          /* 0 until a body reads it */
    size_t optional;       /* 1 + the subject that is absent if this is NULL; else 0 */
    bool is_size;          /* a rank, a dim or a length */
    const Symbolic *dtype; /* that it has a part in, or NULL */
    bool is_quantity; /* the body computes with it, and does more than compare it with constants */
    bool is_never_null; /* a tensor's data, unless the body gives NULL a meaning */
    NamedValues names;  /* of the constants that it is compared with */
    unsigned settled;   /* the last repair that changed it */
} Input;

typedef enum {
    CONCRETE_NOTHING, /* a cell that was not written, or a formula that C gives no value */
    CONCRETE_UNKNOWN,
    CONCRETE_INTEGER, /* also NULL */
    CONCRETE_REAL,
    CONCRETE_POINTER
} ConcreteKind;

/* A value in a run. */
typedef struct {
    ConcreteKind kind;
    bool is_hidden_field; /* of an unknown one: it is a tensor's, and has not been computed with */
    uint16_t origin;      /* 1 + the number of the input that it is a copy of; else 0 */
    union {
        int64_t integer; /* also a pointer's offset */
        double real;
    };
    union {
        InputSet inputs; /* that it was computed from */
        Doubts doubts;   /* for one that is unknown: what it may depend on */
    };
    Object *object;
    const Symbolic *formula; /* in a run that is traced, if the inputs alone decide it */
} Concrete;

/* An object whose extent is known. */
typedef struct {
    enum { REGION_DATA, REGION_BUFFER, REGION_LIST, REGION_DIMS, REGION_LOCAL } kind;
    size_t subject;
    const char *array;
    Object *tensor;
    bool is_of_element, is_unset;
    bool is_misused;     /* as a type that does not suit its dtype */
    bool is_used_oddly;  /* as a type that suits its dtype, but is not the usual one for that */
    int64_t count, bits; /* of its elements; no bits if the extent is not known after all */
    int64_t dtype;
    uint32_t unset_axes;
    int64_t first_axis; /* of dims that have a field each */
    const Symbolic *dtype_formula;
    Input *sizes[6];
    InputSet inputs;                            /* that the count and the dtype come from */
    int64_t reach;                              /* how many elements the run has needed */
    bool is_written, is_underrun, is_passed_on; /* the last: to code that is out of sight */
} Region;

struct Object {
    Object *parent, *first_child, *sibling;
    const char *name; /* of a field. A later element of an array of structs has none */
    int64_t index;    /* of such an element */
    Object *initial;  /* the caller's object whose first values it has: itself, another, or NULL */

    /* These are of the caller's objects. */
    const Symbolic *address;
    Input *inputs[DISTINCT_ELEMENTS];
    size_t subject;    /* 1 + the one that it is; else 0, and it belongs to its parent's */
    bool is_tensor;    /* so its fields that the contract does not show are hidden */
    bool is_shown;     /* a formula of the contract's has read it */
    bool is_of_layout; /* it gives a tensor its shape or its dtype */
    bool is_data;      /* so one bit stands for all its inputs */
    const char *owner; /* the type through which the body reaches this field, or NULL */

    /* The rest lasts for one run. */
    unsigned run;
    Region *region; /* if its extent is known */
    Scalar element; /* TYPE_OTHER until it is known */
    Concrete *cells;
    size_t cell_count;
    Doubts garbled;     /* if set, cells that were not written since are unknown */
    bool is_zeroed;     /* else, they are 0 */
    const char *record; /* of the body's own: the struct as which it has been seen, or NULL */
    unsigned visit;     /* the last walk that came here */
    bool is_changed;    /* of a tensor: its descriptor was written */
};

/* The value of an input that the call's run has not read. */
#define NOT_CHOSEN INT64_MIN

typedef struct {
    uint64_t seed;       /* of the values that are not yet chosen */
    Valuation *guidance; /* gives those in the seed's place, where it can; may be NULL */
    bool is_peculiar;    /* a hidden field may have one of the values that the body tests for */
    size_t count;
    int64_t values[MOST_INPUTS];
} Call;

/* Set `arena` and `assumptions`, and call memory_open. */
typedef struct {
    Arena *arena, scratch; /* the second is for one run */
    const Assumptions *assumptions;
    Object **params;
    VEC(Input *) inputs;
    Input *by_bit[64]; /* the first that has each */
    size_t bits_given;
    Doubts *reachable; /* for each subject, all that can be reached through it */
    Call *call;
    unsigned run, visit;
} Memory;

void memory_open(Memory *memory);

/* Forgets what the last run did. */
void memory_reset(Memory *memory);

void copy_call(Call *to, const Call *from);
int64_t chosen_value(Memory *memory, const Input *input);
void choose_value(Memory *memory, const Input *input, int64_t value);

/* ---- Values --------------------------------------------------------------------------------- */

static inline Concrete concrete_integer(int64_t integer, InputSet inputs)
{
    return (Concrete){.kind = CONCRETE_INTEGER, .integer = integer, .inputs = inputs};
}

static inline Concrete concrete_unknown(Doubts doubts)
{
    return (Concrete){.kind = CONCRETE_UNKNOWN, .doubts = doubts ? doubts : WORLD_DOUBT};
}

static inline Concrete pointer_to(Object *object)
{
    return (Concrete){.kind = CONCRETE_POINTER, .object = object};
}

/* In bytes, or NOMINAL_SIZE. */
static inline int64_t width_of(Scalar type)
{
    return type.bits > 0 && type.category != TYPE_OTHER ? (type.bits + 7) / 8 : NOMINAL_SIZE;
}

/* The input that it is a copy of, or NULL. */
Input *origin_of(const Memory *memory, Concrete value);

/* The subject that an object is, or is reached through; NO_SUBJECT if it is not the caller's. */
size_t subject_of_object(const Object *object);

/* The tensor that an object is, or is reached through; or NULL. */
Object *tensor_of(Object *object);

Doubts doubts_of_subject(size_t subject, bool of_elements);
Doubts doubts_of_inputs(const Memory *memory, InputSet inputs);

/* What a result may depend on if it depends on this value; and on all that it points to. */
Doubts doubts_of(const Memory *memory, Concrete value);
Doubts doubts_behind(Memory *memory, Concrete value);

/* ---- Objects -------------------------------------------------------------------------------- */

/* Each use of one of the caller's objects in a run starts with this. It returns the object. */
Object *in_this_run(Memory *memory, Object *object);

/* Its cells are unknown, for every reason. */
Object *new_object(Memory *memory);

/* The struct that a pointer points to, or NULL if it points into the middle of one. */
Object *struct_at(Memory *memory, Object *object, int64_t offset);
Object *field_of(Memory *memory, Object *owner, const char *name);

/* Notes that the body takes an object for this struct, which may be NULL. Returns false if it has
 * taken it for something else, since fields have no offsets here. */
bool is_seen_as(Object *object, const char *record);

/* The input that an element of one of the caller's objects is. NULL if there are too many. */
Input *input_at(Memory *memory, Object *object, int64_t index, Scalar type);
Concrete value_of_input(Memory *memory, Input *input, Scalar type);
InputSet bit_of_input(Memory *memory, Input *input);

/* These judge nothing. `offset` may be outside the object's extent. */
Concrete read_cell(Memory *memory, Object *object, int64_t offset, Scalar type);
void write_cell(Memory *memory, Object *object, int64_t offset, Scalar type, Concrete value);

/* These three are about an object with its fields. The last follows its pointers too. */
void zero_object(Memory *memory, Object *object);
void copy_object(Memory *memory, Object *to, Object *from);
void garble(Memory *memory, Object *object, Doubts doubts);

#endif
