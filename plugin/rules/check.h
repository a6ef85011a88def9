/* What a rule uses to report. */
#ifndef RULES_CHECK_H
#define RULES_CHECK_H

#include "rules/rules.h"

struct Check {
    Unit *unit;
    Arena *arena;
    const Settings *settings; /* NULL while only the ops' has_error is wanted */
    const Rule *rule;
    Op *op; /* the one being checked, or NULL */
    Findings findings;
};

/* These return a diagnostic to add to, also where it will not be shown. */
PRINTF(3, 4) Diagnostic *report(Check *check, Span span, const char *format, ...);

/* The message starts "parameter 'x' of 'op' ". */
PRINTF(4, 5)
Diagnostic *report_param(Check *check, Function *function, size_t index, const char *format, ...);

PRINTF(4, 5)
void add_note(Check *check, Diagnostic *diagnostic, Span span, const char *format, ...);

/* The usual note, at the kind of a parameter of the op being checked. */
void note_kind(Check *check, Diagnostic *diagnostic, size_t index);

void add_edit(Check *check, Diagnostic *diagnostic, Span span, const char *text);

/* Offers to replace an entry's word, if it is written where the entry is. */
void fix_kind(Check *check, Diagnostic *diagnostic, const Entry *entry, const Kind *kind);

/* Lets a costly rule skip what would not be shown. */
bool is_reported_at(Check *check, Span span);

/* NULL if the span is nowhere. */
const Config *config_at(Check *check, Span span);

const Signature *annotated_signature(Check *check);
const Entry *entry_at(const Check *check, size_t index);

/* Whether the op has as many kinds as parameters, so that they can be paired. */
bool is_aligned(Check *check);

/* Runs a test of names on the annotated declaration and, if that reports nothing, on the
 * definition. Does nothing for an op with an error. */
void check_names(Check *check, bool (*test)(Check *check, Function *function));

#endif
