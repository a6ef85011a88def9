/* Spells terms, and the C expressions within them, as the text of a stub. */
#ifndef STUBS_SPELLING_H
#define STUBS_SPELLING_H

#include "contract/terms.h"

/* The variables that one item needs for itself. The next item uses the same ones again. */
typedef struct {
    size_t temporaries, buffers, rooms;
} Scratch;

typedef struct {
    Unit *unit;
    Arena *arena;
    const Contract *contract;
    bool expands_macros;
    Scratch used, most;
} Speller;

/* What must hold before a C expression may be evaluated. */
typedef struct {
    const char *stop; /* the temporary that says why not; NULL while there are no steps */
    Strings steps;
} Steps;

const char *spell_term(Speller *speller, const Term *term);

/* Adds to `steps` what makes the text safe to evaluate. */
const char *spell_c(Speller *speller, const Expr *expr, Steps *steps);

/* The steps as one condition. */
const char *spell_steps(const Speller *speller, const Steps *steps);

/* The adapter of a user's tensor type, or a null pointer if there is none. */
const char *spell_adapter(const Speller *speller, const TensorType *own);

/* A parameter's length, where that is plain C. */
const char *spell_length(const Speller *speller, const ParamContract *param);

/* The text, with the names that the definition gives to parameters. */
const char *spell_renamed(const Speller *speller, Token text);

const char *spell_relation(int relation);
const char *spell_string(Arena *arena, const char *text);

#endif
