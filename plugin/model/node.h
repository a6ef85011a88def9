/* The statements and expressions of bodies. A reader gives each node its kind and its children in
 * the order of the source; node_finish then names them, in the same way for both readers. */
#ifndef MODEL_NODE_H
#define MODEL_NODE_H

#include "model/operator.h"
#include "model/source.h"
#include "model/type.h"

/* Each kind, with the fields that it sets. Those in brackets may be NULL. */
typedef enum {
    NODE_UNKNOWN,   /* any of its children may run, or change what it names: conclude nothing */
    NODE_SELECTION, /* the same, where some children surely do not run, as in _Generic */

    NODE_EMPTY,       /* a null statement, or a declaration of labels */
    NODE_STUB,        /* name: its arguments */
    NODE_BLOCK,       /* children */
    NODE_DECLARATION, /* children: a NODE_VARIABLE for each variable */
    NODE_VARIABLE,    /* variable, [value] */
    NODE_IF,          /* condition, then, [otherwise] */
    NODE_WHILE,       /* condition, body */
    NODE_DO,          /* body, condition */
    NODE_FOR,         /* [init], [condition], [step], body */
    NODE_SWITCH,      /* value, body */
    NODE_CASE,        /* lhs, [rhs: the end of a range], body */
    NODE_DEFAULT,     /* body */
    NODE_LABEL,       /* label, body */
    NODE_GOTO,        /* [label: NULL if it is computed] */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* [value] */

    NODE_NUMBER,      /* a literal */
    NODE_NULL,        /* nullptr or __null */
    NODE_STRING,      /* name, with its details: its text up to a NUL, or NULL if it is wide */
    NODE_NAME,        /* [variable]: NULL for a function or an enumerator */
    NODE_CAST,        /* operand; also an implicit one, and parentheses */
    NODE_UNARY,       /* op, is_postfix, operand */
    NODE_BINARY,      /* op, lhs, rhs */
    NODE_ASSIGN,      /* op (OPERATOR_ADD for +=, and so on), lhs, rhs */
    NODE_CONDITIONAL, /* condition, then, otherwise */
    NODE_CALL,       /* callee, arguments, [name: the key of the function, if the call is direct] */
    NODE_MEMBER,     /* operand (a struct or a pointer to one), name */
    NODE_INDEX,      /* lhs, rhs */
    NODE_LIST,       /* children: initialisers, as written */
    NODE_DESIGNATED, /* children: designators (a NODE_FIELD or an index), then the value */
    NODE_FIELD,      /* name */
    NODE_LITERAL,    /* operand: the list of a compound literal */
    NODE_STATEMENTS, /* body: that of a statement expression */
    NODE_UNEVALUATED, /* sizeof and the like; it has no children */
    NODE_KINDS
} NodeKind;

/* Deeper code is left unread, as an unknown node, so that no walk can overflow the stack. */
enum { MAX_NODE_DEPTH = 500 };

/* A unit has one for each variable, so its address is its identity. */
typedef struct Variable {
    const char *name;
    const Type *type;
    size_t param;      /* which parameter it is, from 1; else 0 */
    bool is_automatic; /* it lives only while its function runs, and is no C++ reference */
} Variable;

/* Likewise. */
typedef struct {
    const char *name;
} Label;

typedef struct Node Node;
typedef VEC(Node *) Nodes;

/* Which parts of a `for` are written. */
enum { FOR_INIT = 1, FOR_CONDITION = 2, FOR_STEP = 4 };

struct Node {
    NodeKind kind;
    Operator op;
    bool is_postfix;
    bool is_cut_short; /* at MAX_NODE_DEPTH */
    unsigned for_parts;
    const char *name;
    const Variable *variable;
    const Label *label;
    Nodes children; /* all of them, for a walk that does not care what they are */
    const void *native;

    Node *operand, *lhs, *rhs, *value, *callee;
    Node *init, *condition, *step, *body, *then, *otherwise;
    Nodes arguments;

    /* The flow graph's variable that holds its value, if it has control flow of its own. */
    const Variable *result;

    /* The rest is set by node_details. */
    bool has_details, has_span;
    bool is_constant; /* it is a number that the compiler knows, in `integer` or `real` */
    Span span;
    const Type *type;
    uint64_t integer;
    double real;
};

/* Sets the operator of a unary, binary or assigning node, and makes an assignment NODE_ASSIGN. */
void node_set_operator(Node *node, const char *spelling);

/* Names the children. A node whose children do not suit its kind becomes NODE_UNKNOWN, and a `do`
 * becomes a stub if it starts with a declaration whose `name` is from stub_in_marker. */
void node_finish(Node *node);

/* The node under any casts and parentheses. */
Node *node_without_casts(Node *node);

/* The name of a C library function, given either spelling of it: with `__builtin_` or without. */
const char *library_name(const char *name);

/* Whether it is an assignment, a ++ or a --. Its first child is then the target. */
bool node_assigns(const Node *node);

const char *node_kind_name(NodeKind kind);

#endif
