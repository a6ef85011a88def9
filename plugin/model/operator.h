/* C's operators, for the nodes of bodies and for the expressions of annotations. */
#ifndef MODEL_OPERATOR_H
#define MODEL_OPERATOR_H

#include "model/lexer.h"

typedef enum {
    OPERATOR_UNKNOWN, /* before LLVM 17, libclang cannot name some that macros hold */

    /* Unary. */
    OPERATOR_NEGATE,
    OPERATOR_PLUS,
    OPERATOR_COMPLEMENT,
    OPERATOR_NOT,
    OPERATOR_DEREFERENCE,
    OPERATOR_ADDRESS,
    OPERATOR_INCREMENT,
    OPERATOR_DECREMENT,
    OPERATOR_EXTENSION,

    /* Binary. */
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_XOR,
    OPERATOR_BIT_OR,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_ASSIGN,
    OPERATOR_COMMA,
    OPERATOR_COUNT
} Operator;

const char *operator_text(Operator op);

/* Higher binds tighter. It is 0 for all but the binary ones from * to ||. */
int operator_precedence(Operator op);

bool operator_compares(Operator op);

/* These give OPERATOR_UNKNOWN if there is none so spelt. */
Operator unary_operator(Token token);
Operator binary_operator(Token token);

#endif
