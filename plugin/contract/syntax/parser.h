/* What the parser of expressions shares with that of literals and type names. */
#ifndef CONTRACT_PARSER_H
#define CONTRACT_PARSER_H

#include "contract/syntax/expression.h"

typedef struct {
    ExprContext *context;
    Arena *arena;
    Lexer lexer;
    unsigned depth;
} Parser;

/* Sets the value and the type of an EXPR_NUMBER from its text. */
void read_literal(ExprContext *context, Expr *number);

/* Takes `a`, `a::b` or `::a`. Returns NULL, and takes nothing, if no name follows. */
const char *accept_name(Parser *parser);

/* Takes the name of a type, with any `*`s. Returns NULL, and takes nothing, if none follows. */
const Type *accept_type_name(Parser *parser);

#endif
