/* What the files that lower a contract share. To lower an expression is to add the checks that make
 * it safe, and to return a term for its value.
 *
 * The result must be the same for every target and profile, since a stub is stored once. So an
 * integer's range goes by how its type is spelt, and never by its size here. */
#ifndef CONTRACT_LOWERING_H
#define CONTRACT_LOWERING_H

#include "contract/checks/checks.h"
#include "contract/meaning/layouts.h"

typedef struct {
    const Term *term;
    int64_t low, high;
    const Term *is_huge; /* when the term is beyond INT64_MAX, or has the bits of that; or NULL */
    bool is_signed;      /* its C type surely is, once it is promoted */
    bool is_int64;       /* its C type surely is int64_t */

    /* Of a dtype: the layout that gives it, and the tensor; or NULL. */
    bool is_dtype;
    const TensorLayout *layout;
    const Term *tensor;
} Number;

/* What the checks so far have found out about a subject. */
typedef struct {
    bool is_checked; /* its own checks have passed */
    bool is_sure;    /* and cannot have been skipped */
    uint32_t fields; /* the COP_FIELD_ bits that it has, if it is there */
    int64_t least_rank, low, high;
    Number size; /* of a pointer with a length */
    bool may_lack_size;
    Slot *shaped, *dtype;
    GuardCheck *shaping; /* the scope that sets `shaped`, where nothing else does */
} SubjectState;

/* Where a pattern gives a symbol a value. */
typedef struct {
    size_t subject, place;
    GuardCheck *binding; /* if it matters only where a dim is dynamic, and only to patterns */
} Site;

typedef struct {
    Slot *slot;
    bool is_sure; /* it has a value, unless a dim is dynamic */
    VEC(Site) sites;
} SymbolState;

typedef VEC(Slot *) Slots;

typedef struct {
    Unit *unit;
    Arena *arena;
    ExprContext context; /* of the contract, or of the layout in hand */
    Contract *contract;
    Plan *plan;
    Checks *out;
    SubjectState *subjects;
    SymbolState *symbols;
    Slot *positions[2];
    Slots temporaries[SLOT_AXES + 1];
    size_t used[SLOT_AXES + 1];

    /* Conditions that hold here, as text. Those that are pending will hold after this clause. */
    Strings facts, pending;
    Map lasting;
    bool is_conditional; /* a call may pass without coming here */

    size_t subject; /* that a refusal blames */
    const Clause *clause;
    const Term *self;               /* the tensor whose layout is in hand, or NULL */
    bool is_vouched_for;            /* this has been evaluated before, and did not stop */
    bool is_showing;                /* it is for a message, and must not refuse */
    bool is_hidden;                 /* it is not for the stub */
    bool needs_presence;            /* to follow an absent parameter is a fault */
    const TensorLayout *bad_layout; /* that the checks need, or NULL */
} Lowering;

/* ---- emit.c: adding checks ------------------------------------------------------------------ */

GuardCheck *emit(Lowering *lowering, GuardCheck check);
Slot *new_slot(Lowering *lowering, SlotKind kind, const char *prefix, const char *label);
Slot *new_temporary(Lowering *lowering, SlotKind kind);

/* These do nothing if the condition is NULL, or is known to hold. */
void skip_unless(Lowering *lowering, const Term *condition);
void need(Lowering *lowering, const Term *condition, int stop);
GuardCheck *refuse_unless(Lowering *lowering, const Term *condition, const Refusal *refusal);

void set(Lowering *lowering, const Term *target, const Term *value);
void emit_operation(Lowering *lowering, Operation operation, Terms operands);

/* A temporary with the term's value. */
const Term *stored(Lowering *lowering, const Term *term);

void establish(Lowering *lowering, const Term *condition);
bool is_established(Lowering *lowering, const Term *condition);

/* Checks that are gathered apart, to be put somewhere later. */
typedef struct {
    Checks checks, *outer;
    size_t facts, used[SLOT_AXES + 1];
    bool was_conditional;
} Branch;

/* They run only if `condition` holds, which may be NULL. */
Branch *open_branch(Lowering *lowering, const Term *condition);
Checks close_branch(Lowering *lowering, Branch *branch);

/* Whether they are all skips; `guard` is then when none of them skips, or NULL. */
bool are_skips(Arena *arena, const Checks *checks, const Term **guard);

void emit_if(Lowering *lowering, const Term *condition, Checks yes, Checks no);

/* The checks of one clause. Without a refusal, they must not be able to fail. */
Branch *open_scope(Lowering *lowering);
GuardCheck *close_scope(Lowering *lowering, Branch *scope, const Refusal *refusal);

/* Leaves the scope's checks, so that nothing that they establish counts. */
void leave_scope(Lowering *lowering, Branch *scope);

/* ---- numbers.c and arithmetic.c ------------------------------------------------------------- */

Number constant_number(Lowering *lowering, int64_t value);
Number number_of_type(Lowering *lowering, const Term *term, const Type *type);
Number number_within(const Term *signed_term, int64_t low, int64_t high);
Number number_in_slot(const Term *slot, int64_t low, int64_t high);

const Term *as_signed(Lowering *lowering, Number number);
const Term *as_int64(Lowering *lowering, Number number);

/* Stops the clause if it is huge. */
Number fitted(Lowering *lowering, Number number);

Number lower_integer(Lowering *lowering, const Expr *expr);
const Term *lower_real(Lowering *lowering, const Expr *expr, const Type *type);

Number arithmetic(Lowering *lowering, Number a, Operator op, Number b);
Number chosen_number(Lowering *lowering, const Term *condition, Number yes, Number no);
const Term *relation_of(Lowering *lowering, Number a, Operator relation, Number b);

/* ---- conditions.c --------------------------------------------------------------------------- */

const Term *lower_truth(Lowering *lowering, const Expr *expr);

/* The same where a skip and a truth have the same effect. */
const Term *lower_requirement(Lowering *lowering, const Expr *expr);

/* Lowers the two sides of a ?: with `lower`, which leaves each in `results`. */
typedef void LowerSide(Lowering *lowering, const Expr *choice, bool is_first, void *results);
const Term *lower_choice(Lowering *lowering, const Expr *choice, LowerSide *lower, void *results);

/* ---- objects.c: C's own values -------------------------------------------------------------- */

/* NULL within a layout, or if it names none. */
SubjectState *state_of(Lowering *lowering, const Expr *expr);

/* The checked subject that it is, or is an element of, or is behind; or NULL. */
const ParamContract *checked_owner(Lowering *lowering, const Expr *expr);

bool is_computed(Lowering *lowering, const Expr *expr);
const Term *lower_term(Lowering *lowering, const Expr *expr);

/* Lowers a part's `at` with `lower`. */
Number lower_part(Lowering *lowering, const Expr *part, Number (*lower)(Lowering *, const Expr *));

/* The same for a pointer that must then be there. It may be no pointer. */
const Term *lower_followed(Lowering *lowering, const Expr *expr);

/* ---- lists.c and list_functions.c ----------------------------------------------------------- */

typedef struct {
    enum { LIST_ARRAY, LIST_AXES, LIST_VIEWED, LIST_MADE } kind;
    Number start, size;
    const Term *data; /* the array, the tensor, or the slot */
    enum { HOLDS_NUMBERS, HOLDS_CHECKED_DIMS, HOLDS_DIMS } holds;
    const TensorLayout *layout; /* of axes */
    Unset unset;                /* those of them that must not be evaluated */
    const Term *adapter, *part; /* of a view */
} List;

List lower_list(Lowering *lowering, const Expr *expr);
List list_in_slot(Lowering *lowering, Slot *slot);
List lower_list_function(Lowering *lowering, const Expr *call);
Number lower_number_function(Lowering *lowering, const Expr *call);
Number product_of(Lowering *lowering, List list);

/* A term that points to a cop_list_. */
const Term *as_made(Lowering *lowering, List list);
void store_list(Lowering *lowering, List list, Slot *slot);

/* The place that an EXPR_INDEX or an EXPR_ELEMENT names. */
Number lower_place(Lowering *lowering, List list, const Expr *element);

/* An integer of the list, at a place that it has. The first may be a dim that is not known. */
Number item_at(Lowering *lowering, List list, Number place);
Number known_item_at(Lowering *lowering, List list, Number place);

/* ---- tensors.c ------------------------------------------------------------------------------ */

typedef struct {
    const Term *pointer; /* or a handle */
    const TensorType *own;
    const TensorLayout *layout;
    const ParamContract *owner; /* NULL unless it has been checked */
    SubjectState *state;        /* NULL unless it is a subject itself */
    const char *text;           /* for messages */
} Tensor;

Tensor tensor_at(Lowering *lowering, const Term *value, const Type *type);
const Term *adapter_of(Lowering *lowering, const TensorType *own);
List lower_shape(Lowering *lowering, const Expr *expr, bool is_original);
Number lower_member(Lowering *lowering, const Expr *member);

/* The pointer to a tensor's data. */
const Term *lower_data(Lowering *lowering, const Expr *expr);

/* When the profile lets a dim hide the rank of a cop_tensor or a view, and one does. */
const Term *hides_rank(Lowering *lowering, Tensor tensor, bool is_original);

/* Requires a field of the subject in hand, or of its elements, if it may lack that. */
void require_field(Lowering *lowering, const Expr *tensor, MemberId member);

/* Between these, expressions are the layout's. */
typedef struct {
    ExprContext context;
    const Term *self;
    bool was_vouched_for;
} Outside;
Outside enter_layout(Lowering *lowering, const TensorLayout *layout, const Term *tensor);
void leave_layout(Lowering *lowering, Outside outside);

/* When two dtypes that are equal and `other` are the same one; or NULL. */
const Term *are_same_other(Lowering *lowering, Number a, Number b);

/* ---- data_checks.c: the clauses on what a pointer or a tensor's data holds ------------------- */

/* Calls `add` within a loop, with each element of the data of a tensor of the subject in hand. */
void for_each_datum(Lowering *lowering, Expr *tensor, void (*add)(Lowering *, Expr *datum));
Number lower_datum(Lowering *lowering, const Expr *datum);

/* `owner` is a pointer or a tensor. */
void add_alignment(Lowering *lowering, Expr *owner);

/* ---- messages.c ----------------------------------------------------------------------------- */

/* In `words`, each of %v, %D and %F takes one of the values. */
typedef struct {
    int32_t code;
    const char *words;
    Exprs values;
    const char *origin;
    const Term *has_origin;
} Message;

/* Its text, with the definition's names, cut short and with each % doubled. */
const char *shown_text(Lowering *lowering, Token text);

/* "%v" for a literal, and else "text = %v". `letter` stands for the v. */
const char *shown_value(Lowering *lowering, const Expr *expr, char letter);

/* That of a `where`, with the names in it that are safe to evaluate whatever it found. */
Message message_of_condition(Lowering *lowering, Expr *condition);

Refusal *refusal_with(Lowering *lowering, const Message *message);

/* Closes the scope of a clause that asks for `condition`, which may be NULL. Returns the check
 * that tests it, if that refuses by itself; else NULL. */
GuardCheck *finish_clause(Lowering *lowering, Branch *scope, const Term *condition,
                          const Message *message);

/* ---- subjects.c, own_checks.c, patterns.c and keyed_checks.c: the tasks of plan.c ----------- */

Lowering *start_lowering(Unit *unit, Contract *contract);
Expr *new_expr(Lowering *lowering, Expr parts);
Expr *subject_expr(Lowering *lowering, size_t index);
Expr *member_expr(Lowering *lowering, Expr *tensor, MemberId member);
Expr *constant_expr(Lowering *lowering, int64_t value);

/* Calls `add` with the subject in hand, or within loops with its element. */
void for_each_element(Lowering *lowering, void (*add)(Lowering *, Expr *element));

/* A loop over elements, within `depth` others. It is left out, and false returned, if it is empty.
 */
Branch *open_loop(Lowering *lowering, size_t depth);
bool close_loop(Lowering *lowering, Branch *loop, size_t depth, Number size);

/* These are on the subject in hand. The first leaves out what reads the elements of a list. */
void add_own_checks(Lowering *lowering);
void add_checks_of_elements(Lowering *lowering);
void add_bindings(Lowering *lowering);
void add_clause(Lowering *lowering);
void add_pattern(Lowering *lowering, Expr *tensor);

/* These compare two integers, and two shapes. */
void add_comparison(Lowering *lowering, Expr *found, Operator relation, Expr *wanted,
                    Message message);
void add_match(Lowering *lowering, const Expr *found, const Expr *wanted, const Message *message);

/* An integer, or the dtype that a string names. */
Number lower_operand(Lowering *lowering, const Expr *expr);

#endif
