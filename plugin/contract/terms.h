/* A clause as calls of the runtime. Whatever depends on a type is decided here, so that the stub
 * that spells a term and the checker that evaluates it cannot differ. */
#ifndef CONTRACT_TERMS_H
#define CONTRACT_TERMS_H

#include "contract/contract.h"

/* Each kind, with the fields that it sets. */
typedef enum {
    TERM_CONSTANT, /* integer; spelling, unless it is that in decimal */
    TERM_LOCAL,    /* local */
    TERM_POSITION, /* integer: the position of the outer loop for 0, of the inner one for 1 */
    TERM_SOURCE,   /* expr, access: what the stub evaluates as C */
    TERM_CALL,     /* operation, sign, operands; view, if it takes a user's tensors */
    TERM_AND,      /* two operands, each 0 or 1 */
    TERM_OR,
    TERM_IF,   /* three operands */
    TERM_WRAP, /* expr: a cast to an integer type; must_fit; one operand */
    TERM_VIEW  /* view, one operand; local, if that keeps the result */
} TermKind;

/* What a term takes from a C expression. */
typedef enum {
    ACCESS_NOTHING, /* 1, if it can be evaluated */
    ACCESS_INTEGER,
    ACCESS_REAL,
    ACCESS_TEXT,
    ACCESS_IS_SET,
    ACCESS_TENSOR,
    ACCESS_LIST,    /* one of our list types, or a pointer to one */
    ACCESS_ELEMENTS /* a pointer, with its length as the operand */
} Access;

typedef struct Term Term;
typedef VEC(const Term *) Terms;

struct Term {
    TermKind kind;
    Terms operands;
    int64_t integer;
    const char *spelling;
    const Local *local;
    const Expr *expr;
    Access access;
    OperationId operation;
    int sign;
    bool must_fit;
    const TensorType *view;
};

/* These mark the expressions that they are given: see `computed` in expression.h. */

/* A number, a string or a list, as its type has it. */
const Term *term_of(ExprContext *context, Expr *expr);

/* A length that was typed as plain C: it knows no lists, and no pointer's absence is excused. */
const Term *term_of_plain(ExprContext *context, Expr *expr);

/* 0 or 1. */
const Term *term_of_condition(ExprContext *context, Expr *expr);

/* The number as a real of this type. */
const Term *term_of_real(ExprContext *context, Expr *expr, const Type *type);

const Term *term_of_member(ExprContext *context, Expr *tensor, MemberId member);
const Term *term_of_source(ExprContext *context, Expr *expr, Access access);

/* What a subject's `view` and `shape` are to hold. */
const Term *term_of_view(ExprContext *context, Expr *tensor);
const Term *term_of_shape(ExprContext *context, Expr *tensor);

const Term *term_constant(Arena *arena, int64_t integer);
const Term *term_local(Arena *arena, Local *local);
const Term *term_signed(Arena *arena, OperationId operation, const Term *a, int sign,
                        const Term *b);

/* These take operands up to a NULL. */
__attribute__((sentinel)) Term *term_call(Arena *arena, OperationId operation, ...);
__attribute__((sentinel)) Term *term_new(Arena *arena, TermKind kind, ...);

#endif
