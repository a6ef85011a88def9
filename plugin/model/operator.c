#include "model/operator.h"

static const struct {
    const char *text;
    int precedence;
} OPERATORS[OPERATOR_COUNT] = {
    [OPERATOR_UNKNOWN] = {"?", 0},
    [OPERATOR_NEGATE] = {"-", 0},
    [OPERATOR_PLUS] = {"+", 0},
    [OPERATOR_COMPLEMENT] = {"~", 0},
    [OPERATOR_NOT] = {"!", 0},
    [OPERATOR_DEREFERENCE] = {"*", 0},
    [OPERATOR_ADDRESS] = {"&", 0},
    [OPERATOR_INCREMENT] = {"++", 0},
    [OPERATOR_DECREMENT] = {"--", 0},
    [OPERATOR_EXTENSION] = {"__extension__", 0},
    [OPERATOR_MULTIPLY] = {"*", 10},
    [OPERATOR_DIVIDE] = {"/", 10},
    [OPERATOR_REMAINDER] = {"%", 10},
    [OPERATOR_ADD] = {"+", 9},
    [OPERATOR_SUBTRACT] = {"-", 9},
    [OPERATOR_SHIFT_LEFT] = {"<<", 8},
    [OPERATOR_SHIFT_RIGHT] = {">>", 8},
    [OPERATOR_LESS] = {"<", 7},
    [OPERATOR_GREATER] = {">", 7},
    [OPERATOR_LESS_EQUAL] = {"<=", 7},
    [OPERATOR_GREATER_EQUAL] = {">=", 7},
    [OPERATOR_EQUAL] = {"==", 6},
    [OPERATOR_NOT_EQUAL] = {"!=", 6},
    [OPERATOR_BIT_AND] = {"&", 5},
    [OPERATOR_BIT_XOR] = {"^", 4},
    [OPERATOR_BIT_OR] = {"|", 3},
    [OPERATOR_AND] = {"&&", 2},
    [OPERATOR_OR] = {"||", 1},
    [OPERATOR_ASSIGN] = {"=", 0},
    [OPERATOR_COMMA] = {",", 0},
};

const char *operator_text(Operator op)
{
    return OPERATORS[op].text;
}

int operator_precedence(Operator op)
{
    return OPERATORS[op].precedence;
}

bool operator_compares(Operator op)
{
    return op >= OPERATOR_LESS && op <= OPERATOR_NOT_EQUAL;
}

static Operator find(Token token, Operator first, Operator last)
{
    for (Operator op = first; token.size > 0 && op <= last; op++) {
        if (*token.text == *OPERATORS[op].text && token_is(token, OPERATORS[op].text))
            return op;
    }
    return OPERATOR_UNKNOWN;
}

Operator unary_operator(Token token)
{
    return find(token, OPERATOR_NEGATE, OPERATOR_EXTENSION);
}

Operator binary_operator(Token token)
{
    return find(token, OPERATOR_MULTIPLY, OPERATOR_COMMA);
}
