/* Reads a `switch` as a test: `if (!(value == A || value == B)) otherwise`. */
#ifndef ANALYSIS_SWITCH_TEST_H
#define ANALYSIS_SWITCH_TEST_H

#include "model/unit.h"

typedef struct {
    Node *condition; /* made up, with no span; NULL if the switch is no such test */
    Node *otherwise; /* the first statement of its default */
} SwitchTest;

SwitchTest switch_as_test(Unit *unit, Node *statement);

#endif
