/* The expressions of annotations, as typed trees. parser.c builds a tree from text, and typing.c
 * resolves its names and gives each node a type. What passes both compiles as C and as C++. */
#ifndef CONTRACT_EXPRESSION_H
#define CONTRACT_EXPRESSION_H

#include "contract/syntax/vocabulary.h"
#include "model/globals.h"

/* Each kind, with the fields that it sets. */
typedef enum {
    EXPR_NAME,   /* name; typing turns it into one of the next three */
    EXPR_PARAM,  /* index */
    EXPR_GLOBAL, /* name, overloads: a variable, an enumerator or a function; none for a builtin */
    EXPR_NULL,   /* nullptr or __null */
    EXPR_NUMBER, /* integer or real; also a character, true and false */
    EXPR_STRING, /* name: its text */
    EXPR_GROUP,  /* operand, in parentheses */
    EXPR_UNARY,  /* op, operand */
    EXPR_BINARY, /* op, lhs, rhs */
    EXPR_CONDITIONAL, /* condition, lhs, rhs */
    EXPR_CAST,        /* type, name, operand, is_static_cast */
    EXPR_SIZEOF,      /* operand, which is NULL for a type; also offsetof */
    EXPR_FIELD,       /* operand, name, is_arrow */
    EXPR_INDEX,       /* lhs, rhs */
    EXPR_CALL,        /* operand, items */

    /* Only in clauses. */
    EXPR_SYMBOL,  /* symbol */
    EXPR_TABLED,  /* integer, name: a dtype or a format, and its enumerator */
    EXPR_MEMBER,  /* operand, index: a MemberId */
    EXPR_BUILTIN, /* builtin, items */
    EXPR_SLICE,   /* operand, lhs, rhs; either end may be NULL */
    EXPR_LIST,    /* items */
    EXPR_SET,     /* items */
    EXPR_RUN,     /* operand, which is NULL for a bare `...` */
    EXPR_ANY_DIM, /* is_unset */
    EXPR_MACRO,   /* name, expansion, is_call, items */
    EXPR_ELEMENT, /* lhs, index: the element in hand of the outer loop for 0, of the inner for 1 */
    EXPR_DATUM,   /* lhs, index: likewise, of the data of the tensor `lhs` */
    EXPR_VERBATIM /* an argument of a macro that names nothing of the op's */
} ExprKind;

typedef struct Expr Expr;
typedef VEC(Expr *) Exprs;

struct Expr {
    ExprKind kind;
    Token text; /* all of it, within the text that was parsed */
    const Type *type;
    unsigned height;

    Operator op;
    Expr *operand, *condition, *lhs, *rhs;
    Exprs items;
    const char *name;
    size_t index;
    Overloads overloads;
    bool is_arrow, is_static_cast, is_bit_field;

    struct Symbol *symbol;
    const Builtin *builtin;
    Expr *expansion;
    bool is_call, is_unset;
    bool is_overloaded;   /* several functions could take a call's arguments */
    bool can_be_expanded; /* a macro's expansion is plain C where the stub stands */

    bool is_constant; /* a number that is known, in one of these: */
    uint64_t integer;
    double real;
};

/* A macro of the user's in a written text, and what it became in the expanded one. */
typedef struct {
    Token written, expansion;
} MacroUse;

typedef VEC(MacroUse) MacroUses;

/* Where an expression stands, and the first thing that is wrong with it. */
typedef struct ExprContext {
    Unit *unit;
    Function *annotated;       /* whose parameters it names */
    Function *definition;      /* where its stub is to stand, or NULL */
    struct Contract *contract; /* NULL where only C is allowed, and not the language of clauses */
    MacroUses macros;

    /* Whether an argument of one of those names something of the op's, and so must be parsed. */
    bool (*needs_parsing)(const struct ExprContext *context, Token argument);

    const char *problem; /* to follow "which ", as in "lacks a ')'"; else NULL */
    Token culprit;       /* the part of the text that it is about */
} ExprContext;

enum { MAX_EXPRESSION_DEPTH = 64 };

/* Parses all of `text`, which must outlive the tree. Never NULL: the context says if it failed. */
Expr *expr_parse(ExprContext *context, const char *text);
Expr *expr_parse_part(ExprContext *context, Token text);
void expr_type(ExprContext *context, Expr *expr);

/* Records a problem, unless there is one already. */
PRINTF(3, 4) void expr_fail(ExprContext *context, Token culprit, const char *format, ...);

/* Records that it is no `as`, and returns a type with which typing can go on. */
const Type *expr_misuse(ExprContext *context, const Expr *expr, const char *as);

/* The parameter with this name, or SIZE_MAX. */
size_t expr_param_index(const ExprContext *context, Token name);

/* What a name means where the stub is to stand. */
Overloads expr_find_global(const ExprContext *context, const char *name, bool is_tag);

/* The operands, in the order of the text. */
Exprs expr_operands(Arena *arena, const Expr *expr);

const Expr *expr_without_groups(const Expr *expr);

/* Whether C can take its address. */
bool expr_has_address(const Expr *expr);

/* The text with each parameter of `from` given the name that it has in `to`. */
const char *with_params_renamed(Arena *arena, Token text, const Signature *from,
                                const Signature *to);

/* The types of literals and of results. Only their category and sign mean anything, and for reals
 * the width. */
extern const Type INT_TYPE, UNSIGNED_TYPE, BOOL_TYPE, FLOAT_TYPE, DOUBLE_TYPE, VOID_TYPE, CHAR_TYPE;

#endif
