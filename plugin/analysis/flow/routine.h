/* A function's flow graph as plain code, in which each load, store and call is explicit. It points
 * to nothing of its unit's, so that it can outlive the unit and serve callers in other files. */
#ifndef ANALYSIS_ROUTINE_H
#define ANALYSIS_ROUTINE_H

#include "analysis/flow/graph.h"

/* All that the analysis needs of a type. */
typedef struct {
    TypeCategory category; /* every integer but bool is TYPE_INTEGER, and an array TYPE_STRUCT */
    unsigned short bits;
    bool is_signed;
} Scalar;

Scalar scalar_of(const Type *type);

/* An array that is a parameter is a pointer. */
Scalar scalar_of_param(const Type *type);

/* What one step of a pointer to this type is. Two steps add up only if they are the same. */
int stride_of(const Type *target);

/* Bytes of a file. With no path, it is nowhere. */
typedef struct {
    const char *path;
    uint32_t begin, end;
} Spot;

/* The size that stands for that of a pointer, a struct, or anything else that is no number. Such
 * a size counts elements, and is never compared with one in bytes. */
enum { NOMINAL_SIZE = 1 << 24 };

/* In bytes, or in multiples of NOMINAL_SIZE. An array of unknown size has 0, and void has 1. */
int64_t size_of(const Type *type);

/* Each kind, with the fields that it sets. The value of a struct is its address. */
typedef enum {
    CODE_CONSTANT,  /* number, is_error; name, if it is an enumerator */
    CODE_REAL,      /* real */
    CODE_UNKNOWN,   /* something that depends on its operands */
    CODE_DOUBT,     /* a statement that is not understood, and may not come back */
    CODE_VARIABLE,  /* number: its slot */
    CODE_LOCAL,     /* number, name, is_to_global: the address of a variable that has no slot; size,
                     * and as its type that of its elements, if it is an array. An operand is its
                     * first value */
    CODE_LIST,      /* the address of an object that holds the operands: as `fields`, or
                     * without those as elements of `type` */
    CODE_MEMORY,    /* the address of anything else, with the operands stored there */
    CODE_FIELD,     /* name, owner, record; an address */
    CODE_INDEX,     /* number: the stride; size; a pointer and an integer */
    CODE_DISTANCE,  /* size; two pointers */
    CODE_LOAD,      /* an address */
    CODE_STORE,     /* op, as in NODE_ASSIGN; an address and a value */
    CODE_SET,       /* number: a slot; a value */
    CODE_POSTFIX,   /* the value of the first operand, after which the second runs */
    CODE_OPERATION, /* op; two operands */
    CODE_CONVERSION, /* one operand */
    CODE_CALL        /* callee; the arguments */
} CodeKind;

/* What a callee's declaration says about an argument. */
enum {
    PASSED_CONST = 1,
    PASSED_NONNULL = 2,
    PASSED_REQUIRED = 4, /* this and the next two are for an op */
    PASSED_OUTPUT = 8,
    PASSED_CHECKED = 16
};

typedef struct {
    const char *key, *name; /* NULL for a call through a pointer */
    bool is_system, is_op;
    bool returns_code; /* it is an op that returns minus our code when it refuses */
    unsigned char *passed;
} Callee;

typedef struct Code {
    CodeKind kind;
    Operator op;
    Scalar type;
    bool is_error;     /* by its sign or its name, it says that a call failed */
    bool is_postfix;   /* of a store: its value is the old one */
    bool is_to_global; /* of a store, or of a variable that outlives the call */
    int64_t number;
    union {
        int64_t size;
        double real;
        const char *owner; /* the struct's type, as a cast would spell it */
        struct ListedField {
            const char *name;
            Scalar type;
        } *fields;
    };
    const char *name;
    const char *record; /* the tag of the struct whose field it is; NULL if that is not known */
    const Callee *callee;
    const struct Code **operands;
    size_t count;
    Spot site;
} Code;

typedef struct {
    size_t to;
    int64_t least, most; /* of a case */
    const char *name;    /* of its enumerator, or NULL */
} Jump;

/* How a loop changes a variable. */
typedef enum { CHANGE_COUNTS, CHANGE_MOVES_POINTER, CHANGE_ANY } ChangeKind;

typedef struct {
    size_t slot;
    ChangeKind kind;
    int64_t step; /* that CHANGE_COUNTS adds at the end of each round */
} Change;

typedef struct Loop {
    size_t header;
    struct Loop *outer;
    VEC(size_t) members; /* in order: its own blocks, and the headers of the loops just within it */
    VEC(Change *) changes;
} Loop;

typedef struct {
    VEC(const Code *) codes;
    ExitKind exit;
    const Code *code; /* of the exit */
    VEC(Jump) jumps;
    Loop *loop; /* the innermost one that it is in, or NULL */
} RoutineBlock;

typedef struct Routine {
    const char *key;
    bool is_followable;   /* all of it was read, and no jump leads into a loop */
    bool has_arithmetic;  /* it indexes or divides, copies memory, or follows a plain pointer */
    bool binds_reference; /* of C++, through which it may write what its code does not show */
    size_t param_count;   /* they have the first slots */
    VEC(Scalar) slots;
    size_t local_count; /* of the variables that have no slot */
    RoutineBlock *blocks;
    size_t block_count;
    Loop whole; /* its members are those of no loop */
    VEC(const Callee *) callees;
    const Map *siblings; /* once it has left its unit: the routines of that unit, by key */
    uint64_t digest;     /* in a library: differs between two bodies of one function */
} Routine;

/* The routine lives in `keep`. */
Routine *routine_of(Arena *keep, Unit *unit, Function *definition);

/* Finds the loops of a routine that has its blocks. Returns false if a jump leads into one. */
bool find_loops(Arena *keep, Routine *routine);

#endif
