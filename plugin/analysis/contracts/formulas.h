/* Checks and their terms, as formulas over an op's arguments. A term that is not understood becomes
 * an opaque value that depends on all that it names. No dim is taken to be dynamic. */
#ifndef ANALYSIS_FORMULAS_H
#define ANALYSIS_FORMULAS_H

#include "analysis/contracts/layout.h"
#include "analysis/summaries/summary.h"
#include "contract/checks/checks.h"

/* Higher ranks show no other faults. */
enum { HIGHEST_RANK = 8 };

typedef struct ListFormula {
    enum {
        LIST_OF_UNKNOWNS,
        LIST_IN_MEMORY, /* address, element */
        LIST_OF_DIMS,   /* layout */
        LIST_OF_ITEMS,  /* items */
        LIST_SLICED,    /* first */
        LIST_JOINED,    /* first, second */
        LIST_CHOSEN,    /* test, first, second */
        LIST_COMPUTED   /* operation, first, second, number: its operands */
    } kind;
    const Symbolic *size;
    const Symbolic *start; /* NULL for 0 */
    const Symbolic *address;
    const Type *element;
    Layout layout;
    Symbolics items;
    const struct ListFormula *first, *second;
    const Condition *test;
    Operation operation;
    const Symbolic *number;
    Dependencies dependencies; /* of the elements */
} ListFormula;

typedef struct {
    const Symbolic *value;
    const ListFormula *list;
} SlotFormula;

/* Follows checks that pass. Set the fields up to `slots`, and `reached`. */
typedef struct Follower {
    Unit *unit;
    Algebra *algebra;
    const Symbolic *const *params;
    size_t slot_count;
    SlotFormula *slots;

    const Condition *reached; /* when the check in hand is */
    Conditions conditions;    /* that hold, since the checks passed */

    /* For a CHECK_OWN, a CHECK_EACH, and a subject's first scope once it ends. May be NULL. */
    void (*follow_subject)(struct Follower *follower, const GuardCheck *check);
} Follower;

const Symbolic *formula_of(Follower *follower, const Term *term);
const Condition *condition_of(Follower *follower, const Term *term);

/* Signed, as all arithmetic of checks is exact. */
const Condition *compared(Algebra *algebra, const Symbolic *left, Operator op,
                          const Symbolic *right);
const Condition *compared_with(Algebra *algebra, const Symbolic *left, Operator op, int64_t right);

/* What is at an address. A struct or an array stands for its address. */
const Symbolic *object_formula(Algebra *algebra, const Symbolic *address, const Type *type);

/* That of the function that a TERM_CALL names, if it is known and has a result; else NULL. */
const Summary *summary_of_call(Unit *unit, const Term *call);

/* ---- followed_checks.c ---------------------------------------------------------------------- */

void follow_checks(Follower *follower, const Checks *checks);

/* Adds that it holds wherever the check in hand is reached. */
void assume(Follower *follower, const Condition *holds);

/* One that starts with the same slots, and has its own from then on. */
Follower forked(const Follower *follower);

/* A slot keeps what it had wherever the check in hand is not reached. */
void set_value(Follower *follower, const Slot *slot, const Symbolic *value);
void set_list(Follower *follower, const Slot *slot, ListFormula list);

/* ---- list_formulas.c ------------------------------------------------------------------------ */

void follow_operation(Follower *follower, const GuardCheck *check);

ListFormula shape_formula(Algebra *algebra, Layout layout);

/* The dims or elements at the term, which is an array, a pointer, or a slot of axes. */
ListFormula array_formula(Follower *follower, const Term *data, const Symbolic *size);

const Symbolic *item_formula(Algebra *algebra, const ListFormula *list, const Symbolic *place);

/* The sum or the product; or with OPERATOR_LESS or OPERATOR_GREATER, the least or the greatest. */
const Symbolic *folded(Algebra *algebra, const ListFormula *list, Operator op);

/* Assumes that a list of this size has the index, which counts from the end if it is negative. */
void assume_within(Follower *follower, const Symbolic *index, const Symbolic *size, bool is_end);

/* ---- shape_formulas.c ----------------------------------------------------------------------- */

/* What `broadcast`, `permute`, `reduce` or `replace` gives. Set the fields of a LIST_COMPUTED, and
 * this adds its size and assumes what the function asks. */
void follow_shape_function(Follower *follower, ListFormula *shape);
const Symbolic *computed_dim(Algebra *algebra, const ListFormula *shape, const Symbolic *axis);

#endif
