/* How to call one op: what its arguments are made of, and what must hold of them.
 *
 * The arguments are a tree of *pieces*, which follows their types: a struct has its fields, and a
 * pointer has a *block*, which has its elements. Each number in the tree is a variable of the call.
 * The contract's formulas say which variables are the dims of which block, and become *nodes*:
 *
 *     a ── block ── [0] ─┬─ rank                  variable 1
 *                        ├─ dim ── [0] … [3]      variables 2 to 5
 *                        └─ data ── block         count: the product of those within the rank
 *
 * The result is the tables of check_op_params/fuzz.h, but for offsets and sizes, which only the
 * compile of the driver knows. */
#ifndef FUZZ_BLUEPRINT_H
#define FUZZ_BLUEPRINT_H

#include "analysis/contracts/assumptions.h"
#include "fuzz/calls/generator.h"

enum { NO_NODE = -1 };

/* A function with no parameters from a file that `--with` names. */
typedef struct {
    const char *name, *type; /* the second as type_plain_name gives it */
    bool is_cxx;
} Maker;

typedef VEC(Maker) Makers;

typedef enum {
    PIECE_NUMBER,
    PIECE_POINTER,
    PIECE_STRING,
    PIECE_RECORD,
    PIECE_ARRAY,  /* within its parent */
    PIECE_BLOCK,  /* what its parent points to */
    PIECE_MADE,   /* by a maker */
    PIECE_HIDDEN, /* a tensor's, with no guess at what it holds */
    PIECE_ZERO    /* of a type that we know no values of */
} PieceKind;

typedef struct Piece Piece;
typedef VEC(Piece *) Pieces;

/* As nodes. */
typedef struct {
    int32_t rank, size, dtype, dims[HIGHEST_RANK];
    Piece *data; /* a block, or NULL */
} TensorNodes;

struct Piece {
    PieceKind kind;
    const Type *type; /* of an array or a block: that of its elements */
    Piece *parent;
    Pieces children;
    const char *name; /* of a field or a parameter */
    size_t index;     /* of an element or a parameter */
    const Symbolic *address;
    size_t subject; /* that it is or belongs to */
    bool is_subject, is_bit_field, is_optional;
    bool is_cast; /* of a block: its pointer is declared as one to void */

    int32_t node;         /* its value, or whether it is there; else NO_NODE */
    const Piece *same_as; /* a field that repeats another has that one's children */
    const Maker *maker;
    TensorNodes *tensor;

    /* Of an array or a block. */
    enum { HOLDS_ANYTHING, HOLDS_DATA, HOLDS_DIMS, HOLDS_LIST } holds;
    cop_fuzz_block_kind block_kind;
    int32_t count, format; /* nodes; the first may be NO_NODE */
    size_t capacity;       /* of an array */
    int32_t number;        /* of a block, once the blueprint is sealed */
};

typedef struct {
    Unit *unit;
    Arena *arena;
    Algebra *algebra;
    const Contract *contract;
    const Makers *makers;
    Piece *root;      /* a record with the parameters as its fields */
    Piece **subjects; /* each may be NULL */

    /* Why the op cannot be called, or not in every way; and the subject that it is about. */
    const char *obstacle, *shortfall;
    size_t culprit;

    Map casts;        /* by the name of a pointer to void: the type that is used behind it */
    Strings literals; /* in the annotation and the body */
    Map nodes_by_formula, nodes_by_value;
    bool is_sealed; /* so there can be more nodes, but no more pieces */

    VEC(cop_fuzz_variable) variables;
    VEC(cop_fuzz_node) nodes;
    VEC(int32_t) conditions;
    VEC(int64_t) constants;
    Strings strings; /* the first is NULL */
    VEC(cop_fuzz_block) blocks;
    VEC(cop_fuzz_slot) slots;
    Pieces of_variables, of_blocks, of_slots; /* the piece of each */
    int32_t guess;
} Blueprint;

/* The op must be defined in this unit. The result lives in the unit's arena. */
Blueprint *blueprint_of(Unit *unit, const Contract *contract, const Makers *makers);

typedef VEC(int32_t) NodeList;

/* The tables, with these conditions beside its own; `more` may be NULL. They do not show nodes that
 * are made later. */
cop_fuzz_op tables_of(Arena *arena, const Blueprint *blueprint, const NodeList *more);

/* ---- pieces.c ------------------------------------------------------------------------------- */

Piece *new_piece(Blueprint *blueprint, Piece *parent, const Type *type, const Symbolic *address);

/* These make the piece if it is new. They give NULL if there can be none. */
Piece *field_piece(Blueprint *blueprint, Piece *record, const char *name);
Piece *element_piece(Blueprint *blueprint, Piece *array, size_t index);
Piece *piece_at(Blueprint *blueprint, const Symbolic *address);

/* Gives a record a piece for each field of `type`, which is its own or an anonymous member's. */
void add_fields(Blueprint *blueprint, Piece *record, const Type *type);

/* What a pointer points to; or an array itself. If `element` is set, the contract says what is
 * there, so it is no string and has no maker; it is their type unless the pointer has one. */
Piece *elements_of(Blueprint *blueprint, Piece *pointer, const Type *element);

/* The piece that has a value, such as a pointer's; of a struct, the value is its address. */
Piece *piece_with(Blueprint *blueprint, const Symbolic *value);

/* Makes it a PIECE_MADE if there is a maker of its type. */
bool takes_maker(Blueprint *blueprint, Piece *piece);

bool is_row_of_numbers(const Piece *array);

/* The innermost block that it is in or is; NULL for a parameter and its fields. */
const Piece *block_around(const Piece *piece);

/* ---- variables.c ---------------------------------------------------------------------------- */

/* The node of a number, a string or a pointer, which is given a variable if it has no node. */
int32_t value_node(Blueprint *blueprint, Piece *piece);

int32_t guess_node(Blueprint *blueprint);

/* The variable that a node is, or NULL. */
cop_fuzz_variable *variable_at(const Blueprint *blueprint, int32_t node);

bool is_real_type(const Type *type);
int64_t bits_of_real(double real);
double real_of_bits(int64_t bits);

/* ---- nodes.c -------------------------------------------------------------------------------- */

int32_t constant_node(Blueprint *blueprint, int64_t number);
int32_t added_node(Blueprint *blueprint, cop_fuzz_node node);
int32_t test_node(Blueprint *blueprint, int32_t test, int32_t yes, int32_t no);

/* In signed arithmetic of 64 bits. */
int32_t operation_node(Blueprint *blueprint, int32_t a, cop_fuzz_node_kind kind, int32_t b);

/* `formula` may be NULL, for one that is not known. */
int32_t formula_node(Blueprint *blueprint, const Symbolic *formula);

/* Adds those that the blueprint's own conditions and the list lack. */
void add_conditions(Blueprint *blueprint, const Conditions *conditions, NodeList *list);

/* Whether only the guard can work it out, whatever the values. */
bool is_unknown(Blueprint *blueprint, int32_t node);

/* ---- extents.c ------------------------------------------------------------------------------ */

/* Gives a block or an array its count, unless it has one. */
void declare_list(Blueprint *blueprint, Piece *elements, int32_t count);

/* Does what the piece's type asks for, if it is a tensor or one of our lists. */
void declare_by_type(Blueprint *blueprint, Piece *piece);

/* hidden_fields.c: gives those of a tensor's fields a value that suits its shape. */
void fit_hidden_fields(Blueprint *blueprint, Piece *tensor);

/* ---- clues.c -------------------------------------------------------------------------------- */

/* Reads the casts and the literals of the annotation, the body, and what that calls. */
void gather_clues(Blueprint *blueprint);

/* The type that is used behind a pointer to void of this name, or NULL. */
const Type *cast_of(const Blueprint *blueprint, const char *name);

/* ---- sealing.c ------------------------------------------------------------------------------ */

/* Adds the pieces that no formula has asked for, and makes the blocks and the slots. */
void seal(Blueprint *blueprint);

#endif
