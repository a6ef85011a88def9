/* Changes a call until it meets a contract. */
#ifndef TRIALS_REPAIR_H
#define TRIALS_REPAIR_H

#include "analysis/trials/formula_values.h"

/* The same numbers on every machine, and in every run. */
typedef struct {
    uint64_t state;
} Dice;

/* From 0 up to, but without, `sides`. */
uint64_t roll(Dice *dice, uint64_t sides);

typedef struct {
    Memory *memory;
    Dice *dice;
    const Conditions *conditions;
    unsigned number; /* of the repair in hand. An input that it has settled is not changed again */
    long steps;
    Doubts doubted; /* after a success: what could not be told */
} Repair;

/* Starts a repair, which spares the inputs that are then settled as long as it can. */
void start_repair(Repair *repair, Call *call);
void settle(Repair *repair, const Input *input, int64_t value);

/* Changes inputs so that a dtype has this value, if that takes only a few steps. */
void wish_for(Repair *repair, const Symbolic *dtype, int64_t value);

/* These work on the call of the last start. The first changes nothing. */
bool meets_conditions(Repair *repair);
bool finish_repair(Repair *repair);

#endif
