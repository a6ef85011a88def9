/* Guesses the layout of a struct that looks like a tensor, from the names of its fields. */
#ifndef INFER_LAYOUT_GUESS_H
#define INFER_LAYOUT_GUESS_H

#include "model/unit.h"

typedef struct {
    const char *line; /* with the COP_TENSOR_LAYOUT; NULL if nothing looks like a tensor */
    const char *file; /* that defines the struct */
} LayoutGuess;

/* For the first such struct that a parameter is, or leads to. */
LayoutGuess guess_layout(Unit *unit, const Signature *signature);

#endif
