/* The tables in which a driver from `check-op-params fuzz` describes an op to
 * libcheck_op_params_fuzz. They are not for people to write, and may change in any release. */
#ifndef COP_FUZZ_H_
#define COP_FUZZ_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A call is one number for each variable. A real is held as the bits of a double, a string as its
 * place among the strings, and a pointer as whether it is there. */
typedef struct cop_fuzz_variable {
    int32_t bits, is_signed;
    int32_t is_size; /* so it is never negative */
    int32_t weight;  /* how often it is varied */
    int32_t is_live; /* a node: whether it is part of the call, as a dim within the rank is */
    int32_t first,
        count; /* among the constants, the values that it may have; any if there is none */
    int32_t row, row_length; /* the variables of the array that it is in; else no length */
} cop_fuzz_variable;

/* Each kind, with the fields that it sets. `a`, `b` and `c` are nodes unless it says otherwise. */
typedef enum {
    COP_FUZZ_CONSTANT,   /* number */
    COP_FUZZ_UNKNOWN,    /* only the guard can tell */
    COP_FUZZ_VARIABLE,   /* number */
    COP_FUZZ_ITEM,       /* the variable at `a` in the row of the variable `number` */
    COP_FUZZ_LOOKUP,     /* the constant at `a` among the `b` that start at `number`; else 0 */
    COP_FUZZ_TEST,       /* a ? b : c */
    COP_FUZZ_CONVERSION, /* a, bits, is_signed */
    COP_FUZZ_EQUAL,      /* this and the rest: a, b, bits, is_signed */
    COP_FUZZ_LESS,
    COP_FUZZ_ADD,
    COP_FUZZ_SUBTRACT,
    COP_FUZZ_MULTIPLY,
    COP_FUZZ_DIVIDE,
    COP_FUZZ_REMAINDER,
    COP_FUZZ_AND,
    COP_FUZZ_OR,
    COP_FUZZ_XOR,
    COP_FUZZ_SHIFT_LEFT,
    COP_FUZZ_SHIFT_RIGHT
} cop_fuzz_node_kind;

/* A formula over the variables. Nodes 0 and 1 are those constants. */
typedef struct cop_fuzz_node {
    int32_t kind, a, b, c, bits, is_signed;
    int64_t number;
} cop_fuzz_node;

/* What a slot is filled with, and what its `source` is. */
typedef enum {
    COP_FUZZ_INTEGER, /* a node */
    COP_FUZZ_REAL,    /* a node */
    COP_FUZZ_DATUM,   /* a node; the block's format says how it is written */
    COP_FUZZ_STRING,  /* a node, which gives a place among the strings */
    COP_FUZZ_POINTER, /* a node: whether it is there; `target` is a block */
    COP_FUZZ_CUSTOM,  /* a node, which is passed to `fill` */
    COP_FUZZ_REPEAT,  /* the first `source` bytes, again and again */
    COP_FUZZ_HIDDEN   /* nothing: what it should hold is not known */
} cop_fuzz_slot_kind;

/* A number or a pointer within one element of a block. */
typedef struct cop_fuzz_slot {
    int32_t kind, element, source, target;
    size_t offset, size;
    void (*fill)(void *element, int64_t value);
} cop_fuzz_slot;

typedef enum {
    COP_FUZZ_EXACT,    /* the contract gives its count, so an access beyond it is a fault */
    COP_FUZZ_GENEROUS, /* it does not */
    COP_FUZZ_UNTYPED,  /* nor is it known what belongs in it */
    COP_FUZZ_UNMADE    /* there is nothing behind its address */
} cop_fuzz_block_kind;

/* A format is an element's width in bits, with this added for a real. It is 0 if not known. */
enum { COP_FUZZ_IS_REAL = 1024 };

/* One allocation. Block 0 holds the arguments. Elements past the first `distinct` repeat those. */
typedef struct cop_fuzz_block {
    int32_t kind, is_data, distinct;
    int32_t count, format; /* nodes; with a format of 0, `size` counts */
    int32_t first_slot, slot_count;
    int32_t is_plain; /* it needs no constructor */
    size_t size;      /* of an element; 0 if not known */
} cop_fuzz_block;

typedef struct cop_fuzz_op {
    const char *name;
    int64_t (*call)(void *arguments);
    const cop_fuzz_variable *variables;
    const cop_fuzz_node *nodes;
    const int32_t *conditions; /* nodes that are not 0 in a call that the guard accepts */
    const int64_t *constants;
    const char *const *strings;
    const cop_fuzz_block *blocks;
    const cop_fuzz_slot *slots;
    int32_t variable_count, node_count, condition_count, block_count;
    int32_t guess; /* the variable for all the fields of tensors that no layout shows, or -1 */
} cop_fuzz_op;

/* What libFuzzer's LLVMFuzzerTestOneInput and LLVMFuzzerCustomMutator do for an op. The first
 * takes any bytes, and changes them as little as it can to meet the contract. Not thread-safe. */
int cop_fuzz_test(const cop_fuzz_op *op, const uint8_t *data, size_t size);
size_t cop_fuzz_mutate(const cop_fuzz_op *op, uint8_t *data, size_t size, size_t room,
                       unsigned seed);

#ifdef __cplusplus
}
#define COP_FUZZ_IS_PLAIN(T) __is_trivially_copyable(T)
#else
#define COP_FUZZ_IS_PLAIN(T) 1
#endif

/* An op that throws has failed as it meant to. */
#ifdef __cpp_exceptions
#define COP_FUZZ_TRY(statement)                                                                    \
    try {                                                                                          \
        statement;                                                                                 \
    } catch (...) {                                                                                \
        return -1;                                                                                 \
    }
#else
#define COP_FUZZ_TRY(statement) statement
#endif

#endif
