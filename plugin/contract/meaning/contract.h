/* What an op's annotation means. It is worked out once, and is either a Contract or a list of
 * problems. Stubs, verdicts, the editor and the rules read that; none of them changes it. */
#ifndef CONTRACT_CONTRACT_H
#define CONTRACT_CONTRACT_H

#include "contract/meaning/types.h"
#include "contract/syntax/annotation.h"
#include "contract/syntax/expression.h"

/* A name for a dim, or for a run of them. */
typedef struct Symbol {
    const char *name;
    size_t index; /* among the contract's */
    bool is_run;
    Span span; /* where it first stands */
    size_t uses;
    VEC(size_t) binders; /* the subjects whose patterns can give it its value */
} Symbol;

typedef struct {
    const Argument *argument;
    Expr *value;
    bool binds; /* it is a pattern that gives symbols their values */
} Clause;

typedef VEC(Clause) Clauses;

/* What callers need not fill in, as cop_check_partly_ takes it. */
typedef struct {
    uint32_t fields, front, back;
} Unset;

/* A parameter or a part. Together they are the subjects, and the parts are numbered last. */
typedef struct {
    size_t index;
    const Entry *entry;
    const Kind *kind;
    const char *name; /* where it is annotated */
    const Type *type;
    Fit fit;
    Expr *at; /* of a part */

    Expr *length;         /* of a pointer */
    bool is_length_plain; /* it is in C alone, and so may read what is checked only after it */

    Clauses clauses;
    Unset unset;
    bool is_nullable;
} ParamContract;

/* What the op does when it refuses a call. */
typedef enum {
    ENDING_NONE, /* its result has no failure value, or it is not defined in this unit */
    ENDING_CODE,
    ENDING_NULL,
    ENDING_FALSE,
    ENDING_VOID,
    ENDING_ABORT,
    ENDING_VALUE
} Ending;

typedef struct Contract {
    const Op *op;
    const Signature *annotated; /* whose names the expressions use */
    const Signature *defined;   /* NULL if the op is defined in another unit */
    const Entries *trailing;
    VEC(ParamContract) params, parts;
    Clauses wheres; /* after the kinds */
    VEC(Symbol *) symbols;
    bool has_clauses; /* or lengths, or parts */

    const struct Plan *plan; /* what the guard does: see checks/checks.h */

    Ending ending;
    const FailureValue *failure; /* for ENDING_VALUE */
} Contract;

/* Each kind, with the fields that it sets. One rule reports each group. */
typedef enum {
    PROBLEM_VARIADIC,     /* function */
    PROBLEM_NORETURN,     /* function */
    PROBLEM_ATTRIBUTE,    /* function */
    PROBLEM_NO_PROTOTYPE, /* function */

    PROBLEM_BAD_ENTRY, /* entry */

    PROBLEM_TOO_MANY_KINDS,
    PROBLEM_TOO_MANY_CLAUSES,
    PROBLEM_KIND_COUNT,

    PROBLEM_PARAM_COUNTS_DIFFER, /* function */
    PROBLEM_KIND_COUNTS_DIFFER,  /* annotation */
    PROBLEM_ENTRIES_DIFFER,      /* annotation, index */
    PROBLEM_NAMES_PERMUTED,      /* function, index; other: its place where it is annotated */

    PROBLEM_KINDS_OUT_OF_ORDER, /* index; other: the kind that fits there */
    PROBLEM_MISFIT,             /* index */
    PROBLEM_BAD_LENGTH,         /* index, detail */
    PROBLEM_HIDES_VIEW,         /* index, in the definition */

    PROBLEM_BAD_CLAUSE, /* span, detail */
    PROBLEM_BAD_LAYOUT, /* layout */

    PROBLEM_UNNAMED_PARAM, /* index, in the definition */

    PROBLEM_HIDES_FAILURE_VALUE, /* index, in the definition; detail: the value */
    PROBLEM_NO_FAILURE_VALUE
} ProblemKind;

typedef struct {
    ProblemKind kind;
    Function *function;
    const ParsedAnnotation *annotation;
    const Entry *entry;
    size_t index, other;
    const char *detail;
    Span span;
    const struct TensorLayout *layout;
} Problem;

typedef struct Resolution {
    VEC(ParsedAnnotation) annotations; /* the first is the one that counts */
    VEC(Problem) problems;

    /* NULL if there is a problem, or if the compiler found an error in one of the declarations. */
    Contract *contract;
} Resolution;

const Resolution *resolution_of(Unit *unit, Op *op);

/* The resolved op that would come of annotating `declaration`, which has no annotation. */
Op *try_annotation(Unit *unit, Function *declaration, const char *written, const char *expanded);

size_t subject_count(const Contract *contract);
ParamContract *subject_at(const Contract *contract, size_t index);

/* The name by which the stub and its messages know it. */
const char *subject_name(const Contract *contract, size_t index);

/* The clause with this key, or NULL. */
const Clause *clause_of(const ParamContract *subject, KeyId key);

/* Whether it is a tensor or a list of them, and so no buffer. */
bool holds_tensors(const ParamContract *subject);

/* Whether the clause bounds each element of a buffer or of a tensor's data. */
bool bounds_data(const ParamContract *subject, const Clause *clause);

bool has_unset(const ParamContract *subject);
bool is_unset_axis(Unset unset, size_t axis, size_t rank);

/* Whether neither this dim nor the whole shape is `unset`. */
bool is_filled_in(const ParamContract *subject, size_t axis, size_t rank);

/* Whether it is a pointer that may be NULL, and whose clauses then do not apply. */
bool may_be_absent(const ParamContract *subject);

/* The type of the tensors of a subject that has any. */
const Type *tensor_type_of(Unit *unit, const ParamContract *subject);

/* Adds the subjects and the symbols that an expression names. It may be NULL. */
typedef struct {
    VEC(size_t) subjects;
    VEC(Symbol *) symbols;
} Mentions;
void add_mentions(Arena *arena, const Expr *expr, Mentions *mentions);
Mentions all_mentions(Arena *arena, const Contract *contract);

Ending ending_of(Unit *unit, Function *definition);

#endif
