/* What an op's annotation means. It is worked out once, and is either a Contract or a list of
 * problems. Stubs, verdicts, the editor and the rules read that; none of them changes it. */
#ifndef CONTRACT_CONTRACT_H
#define CONTRACT_CONTRACT_H

#include "contract/length.h"
#include "contract/types.h"

typedef struct {
    const Entry *entry;
    const Kind *kind;
    Fit fit;
    const Length *length; /* NULL if it has none */
} ParamContract;

/* What the op does when it refuses a call. */
typedef enum {
    ENDING_NONE, /* its result has no failure value, or it is not defined in this unit */
    ENDING_CODE,
    ENDING_NULL,
    ENDING_FALSE,
    ENDING_VOID,
    ENDING_VALUE
} Ending;

typedef struct {
    const Op *op;
    const Signature *annotated; /* whose names the expressions use */
    const Signature *defined;   /* NULL if the op is defined in another unit */
    VEC(ParamContract) params;

    /* Of the checks: left to right, but those that a length reads come before its list. */
    VEC(size_t) order;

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

    PROBLEM_OVER_LIMIT,
    PROBLEM_KIND_COUNT,

    PROBLEM_PARAM_COUNTS_DIFFER, /* function */
    PROBLEM_KIND_COUNTS_DIFFER,  /* annotation */
    PROBLEM_ENTRIES_DIFFER,      /* annotation, index */
    PROBLEM_NAMES_PERMUTED,      /* function, index; other: its place where it is annotated */

    PROBLEM_KINDS_OUT_OF_ORDER, /* index; other: the kind that fits there */
    PROBLEM_MISFIT,             /* index */
    PROBLEM_BAD_LENGTH,         /* index, detail */
    PROBLEM_HIDES_VIEW,         /* index, in the definition */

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
} Problem;

typedef struct Resolution {
    VEC(ParsedAnnotation) annotations; /* the first is the one that counts */
    VEC(Problem) problems;

    /* NULL if there is a problem, or if the compiler found an error in one of the declarations. */
    const Contract *contract;
} Resolution;

const Resolution *resolution_of(Unit *unit, Op *op);

/* What would come of annotating `declaration`, for a function that has no annotation. */
const Resolution *try_annotation(Unit *unit, Function *declaration, const char *arguments);

Ending ending_of(Unit *unit, Function *definition);

#endif
