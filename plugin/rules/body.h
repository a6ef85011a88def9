/* What the op-params-body-* rules share. */
#ifndef RULES_BODY_H
#define RULES_BODY_H

#include "analysis/faults/faults.h"
#include "rules/check.h"

/* Gives what follows "input 'x' of 'op' " in the message. */
typedef const char *Wording(Check *check, const Fault *fault);

/* Reports each fault of this kind, with its path and its remedy. */
void report_faults(Check *check, const Contract *contract, FaultKind kind, Wording *wording);

const Rule *rule_of_faults(FaultKind kind);

/* It may be in a file that this unit does not include. */
Span span_of_spot(Check *check, Spot site);

#endif
