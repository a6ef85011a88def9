/* What a guard does: a contract, lowered once to a list of checks. The stub spells them, the
 * verdict on a call runs them, and the analysis of a body assumes that they passed. */
#ifndef CONTRACT_CHECKS_H
#define CONTRACT_CHECKS_H

#include "contract/checks/terms.h"

#define NO_SUBJECT SIZE_MAX

/* The runtime's functions that may stop a clause, or that make a list: see operations.h there. All
 * but `within` and `match` put their result in their first operand. */
/* clang-format off */
#define OPERATIONS(X)                                                                              \
    X(ARRAY, array) X(VIEWED_DIMS, viewed_dims) X(SLICE, slice)                    \
    X(MATH, math) X(TRUNCATE, truncate) X(WINDOW, window) X(WITHIN, within) X(MATCH, match)        \
    X(APPEND, append) X(EXTEND, extend) X(ELEMENT, element) X(SAME_LISTS, same_lists)              \
    X(COPY_LIST, copy_list) X(PRODUCT, product) X(SUM, sum) X(BROADCAST, broadcast)                \
    X(PERMUTE, permute) X(REDUCE, reduce) X(REPLACE, replace) X(CONCAT, concat)                    \
    X(LEAST, least) X(GREATEST, greatest)
/* clang-format on */

#define OPERATION_ENUMERATOR(name, spelling) OPERATION_##name,
typedef enum { OPERATIONS(OPERATION_ENUMERATOR) } Operation;

bool has_result(Operation operation);

/* Without its cop_ and its last underscore. */
const char *operation_name(Operation operation);
const char *stop_name(int stop);
const char *code_name(int32_t code);

/* The checks of a kind and of the profile, each with its operands. */
typedef enum {
    OWN_KIND,      /* a value: all that its form has */
    OWN_POINTER,   /* a pointer: that it is not NULL */
    OWN_EXTENT,    /* data, length: that there can be so many elements */
    OWN_NOT_EMPTY, /* a length: that the profile allows so few tensors */
    OWN_ELEMENTS,  /* data, length: each element, by its form */
    OWN_TENSOR,    /* a pointer, and any adapter: a cop_tensor or a view, but for what is unset */
    OWN_DIMS,      /* dims, rank, how many the array holds: those of a layout, likewise */
    OWN_DTYPE,     /* a layout's, which it also puts in the check's slot */
    OWN_FORMAT     /* a layout's */
} OwnCheck;

/* A value in a message. */
typedef struct {
    char directive; /* as cop_unmet_ has them; but T for a text and L for a list */
    const Term *value;
    const Term *is_huge;  /* for %w */
    const Term *is_known; /* NULL if it always is */
} Shown;

typedef struct {
    size_t subject;
    const Clause *clause; /* NULL if it comes from none */
    int32_t code;
    const char *words;
    const char *origin;     /* more words, or NULL */
    const Term *has_origin; /* NULL if they always follow */
    Checks showing;         /* these work out what is shown, and never refuse */
    VEC(Shown) shown;
} Refusal;

/* A macro of clauses.h that does just what a check does, and is shorter. */
typedef struct {
    const char *macro;
    Terms arguments;   /* after the subject's name */
    const char *words; /* for cop_differs_, or NULL */
} Shorthand;

/* Each kind, with the fields that it sets. */
typedef enum {
    CHECK_SCOPE,   /* body. A skip ends it. Another stop is its refusal; without one, it ends it
                    * too, or within another scope goes on to that. A subject's first has its value
                    * for a term */
    CHECK_IF,      /* term, body, otherwise */
    CHECK_EACH,    /* slot, term: a size; body: scopes for each element of the subject */
    CHECK_FOR,     /* slot, term, body: a loop within one scope */
    CHECK_NEED,    /* term, stop: stops unless it holds */
    CHECK_COMPUTE, /* operation, operands */
    CHECK_SET,     /* operands: a slot or one of its axes, and the value */
    CHECK_REQUIRE, /* term, refusal: refuses unless it holds */
    CHECK_OWN      /* own, operands: refuses what the runtime does */
} CheckKind;

typedef struct GuardCheck {
    CheckKind kind;
    size_t subject;
    const Term *term;
    Terms operands;
    Checks body, otherwise;
    Slot *slot;
    int stop;
    Operation operation;
    OwnCheck own;
    const Refusal *refusal;
    Shorthand shorthand;
    const Refusal *shorthand_of; /* whose words it has, or NULL */
    bool is_implied;             /* by a later shorthand, so that the stub leaves it out */
} GuardCheck;

typedef struct Plan {
    Checks checks;
    VEC(Slot *) slots;
    Strings borrowed_names; /* of views, and those that layouts use */
} Plan;

/* Whether they can skip the rest of their scope; and whether they can stop it in another way. */
bool may_skip(const Checks *checks);
bool may_fault(const Checks *checks);

/* Whether a term that stands for a tensor is a handle, and no pointer to one. */
bool is_tensor_handle(const Unit *unit, const Term *tensor);

/* A layout by itself, in terms of the parameter 0. What it does not say is NULL. */
typedef struct {
    Checks steps;
    const Term *rank, *dims, *dtype, *format, *data;
    Terms axes;
    size_t slot_count;
} LoweredLayout;

LoweredLayout lowered_layout(Unit *unit, const struct TensorLayout *layout);

/* One check to a line, for `dump`. */
const char *checks_text(Arena *arena, const Contract *contract, const char *indent);

#endif
