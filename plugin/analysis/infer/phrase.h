/* Spells a body's expressions as clauses, where the two mean the same. */
#ifndef ANALYSIS_PHRASE_H
#define ANALYSIS_PHRASE_H

#include "analysis/infer/draft.h"

typedef struct {
    const char *text; /* NULL if it has no such spelling */
    int precedence;   /* as operator_precedence gives it, or higher */
    const Symbolic
        *value; /* if it is a constant, a parameter or what is reached from one; else NULL */
} Phrase;

typedef struct {
    Draft *draft;
    Map phrases;           /* by variable */
    unsigned depth;        /* of calls */
    bool is_unconditional; /* every successful call evaluates what is spelt */
    bool is_late;          /* the function may have changed its arguments by now */
    bool has_stored;       /* it has assigned through a pointer, which another argument may equal */
} Phrases;

Phrase phrase_of_entry(const DraftEntry *entry);
Phrase phrase_of(Phrases *phrases, Node *node);

/* Of the node as a condition that holds, or that does not. */
Phrase phrase_of_truth(Phrases *phrases, Node *node, bool holds);

Phrase joined(Phrases *phrases, Phrase left, Operator op, Phrase right);
bool is_constant_phrase(Phrase phrase);

/* The operator that says the opposite, and the one for swapped operands. */
Operator opposite_of(Operator op);
Operator mirror_of(Operator op);

void bind_variable(Phrases *phrases, const Variable *variable, Phrase phrase);

/* Gives a function's parameters these phrases. */
void bind_params(Phrases *phrases, Function *definition, const Phrase *arguments, size_t count);

/* If the call is of a function of this unit, binds its parameters and returns it. */
Function *enter_call(Phrases *phrases, const Node *call);

#endif
