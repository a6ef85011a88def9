/* The values that checks are made of. A term is a C expression with no effect, and it is safe to
 * evaluate once the checks before it have passed. Integers in it neither overflow nor wrap, except
 * in a cast. */
#ifndef CONTRACT_TERMS_H
#define CONTRACT_TERMS_H

#include "contract/meaning/contract.h"

typedef enum {
    SLOT_NUMBER, /* these four are temporary: each clause uses them anew */
    SLOT_LIST,
    SLOT_ROOM,
    SLOT_AXES,   /* an array of int64_t */
    SLOT_SYMBOL, /* these three are negative while they have no value */
    SLOT_RUN,
    SLOT_LENGTH,
    SLOT_OF_TENSOR, /* it is declared with its subject */
    SLOT_POSITION   /* of the element in hand */
} SlotKind;

/* A variable of the stub. */
typedef struct {
    SlotKind kind;
    const char *name;
    const char *label; /* the symbol or the subject that it is named after, or NULL */
    size_t index;      /* among the plan's */
    size_t count;      /* of axes */
    bool is_narrow;    /* a symbol that fits int32_t */
    bool is_declared;
} Slot;

/* The macros and the pure functions of the runtime's headers, which explain them. */
/* clang-format off */
#define HELPERS(X)                                                                                 \
    X(INT, "COP_INT") X(I32, "COP_I32") X(HUGE, "COP_HUGE") X(FITS, "COP_FITS") X(IS, "COP_IS")    \
    X(ORDER, "cop_order_") X(SAME, "COP_SAME") X(SAME_TEXT, "cop_same_text_")                      \
    X(DTYPE_NAMED, "cop_dtype_from_name") X(COUNT, "COP_COUNT") X(INTS, "COP_INTS")                \
    X(INT_DIMS, "COP_INT_DIMS") X(KNOWN, "COP_KNOWN") X(IF_DYNAMIC, "COP_IF_DYNAMIC")              \
    X(IS_THERE, "COP_IS_THERE") X(HIDES_RANK, "COP_HIDES_RANK") X(VIEWED, "cop_viewed_")           \
    X(AS_LIST, "cop_as_list_") X(ALIGNED, "COP_ALIGNED") X(DATUM, "cop_datum_")                    \
    X(VIEWED_DATA, "cop_viewed_data_")
/* clang-format on */

#define HELPER_ENUMERATOR(name, spelling) HELPER_##name,
typedef enum { HELPERS(HELPER_ENUMERATOR) } Helper;

/* Each kind, with the fields that it sets. */
typedef enum {
    TERM_NUMBER, /* integer; name, unless it is spelt in decimal */
    TERM_SLOT,   /* slot */
    TERM_SIZE,   /* slot: a list's */
    TERM_PARAM,  /* integer: its index; name */
    TERM_LEAF,   /* expr, name: the user's own C, which names nothing of the op's */
    TERM_MACRO,  /* expr, name, operands; expansion and meaning, if those are C */
    TERM_FIELD,  /* name, is_arrow; one operand */
    TERM_INDEX,  /* two operands */
    TERM_IS_SET, /* a pointer */
    TERM_UNARY,  /* op: !, -, * or & */
    TERM_BINARY, /* op; on two reals, two pointers, or integers on which C is exact */
    TERM_CHOICE, /* three operands */
    TERM_CAST,   /* name: the type; expr, if the user wrote it */
    TERM_CALL,   /* the user's function, then its arguments; expr */
    TERM_HELPER  /* helper, operands; op for HELPER_IS; integer for HELPER_DATUM: its set of dtypes
                  */
} TermKind;

typedef struct Term Term;
typedef VEC(const Term *) Terms;
typedef VEC(struct GuardCheck *) Checks;

struct Term {
    TermKind kind;
    const Type *type; /* INT_TYPE for any integer that is computed */
    Terms operands;
    int64_t integer;
    const char *name;
    Operator op;
    Helper helper;
    Slot *slot;
    const Expr *expr;
    bool is_arrow;
    bool is_in_layout;

    /* A stub that the user's macros cannot reach has the text. The analysis takes the steps, and
     * then the meaning. */
    const char *expansion;
    const Term *meaning;
    Checks steps;

    size_t weight; /* about how many terms the compiler sees, once macros have repeated them */
    bool has_temporary;
};

/* Fills in the last two fields. */
const Term *term_from(Arena *arena, Term parts);

/* Operands up to a NULL. */
__attribute__((sentinel)) Terms terms_of(Arena *arena, ...);
__attribute__((sentinel)) const Term *term_helper(Arena *arena, Helper helper, ...);

const Term *term_number(Arena *arena, int64_t integer);
const Term *term_word(Arena *arena, const char *name, int64_t integer);
const Term *term_slot(Arena *arena, Slot *slot);
const Term *term_is_set(Arena *arena, const Term *pointer);
const Term *term_not(Arena *arena, const Term *condition);
const Term *term_binary(Arena *arena, const Term *left, Operator op, const Term *right);
const Term *term_choice(Arena *arena, const Term *condition, const Term *yes, const Term *no);
const Term *term_field(Unit *unit, const Term *owner, const char *name);
const Term *term_index(Arena *arena, const Term *array, const Term *index);

/* Here NULL stands for a condition that always holds. */
const Term *term_both(Arena *arena, const Term *one, const Term *other);
const Term *term_implies(Arena *arena, const Term *premise, const Term *conclusion);

/* As C. With `expands`, it has none of the user's macros, as far as that can be. */
const char *term_text(Arena *arena, const Term *term, bool expands);

/* The same where only its truth counts. */
const char *condition_text(Arena *arena, const Term *term, bool expands);

#endif
