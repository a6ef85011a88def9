/* What a rule uses to report. */
#ifndef RULES_CHECK_H
#define RULES_CHECK_H

#include "rules/rules.h"

struct Check {
    Unit *unit;
    Arena *arena;
    const Settings *settings;
    const Rule *rule;
    Findings findings;

    Map skipped_definitions; /* by source */
    Map addressed;           /* the names of the functions whose address is taken */
    bool has_addressed;
    Map other_sources;           /* files that only a note is in */
    Op *op;                      /* the one being checked, or NULL */
    const struct Faults *faults; /* of that op, once a rule has asked for them */
    bool error_reported;         /* about that op */
};

/* These return a diagnostic to add to, also where it will not be shown. */
PRINTF(3, 4) Diagnostic *report(Check *check, Span span, const char *format, ...);

/* For a fault that leaves this definition without its guard, though it is of no op. */
PRINTF(4, 5)
Diagnostic *report_unguarded(Check *check, const Function *definition, Span span,
                             const char *format, ...);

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

/* The same for a rule that reports anywhere in the span's file, so whatever comments suppress. */
bool is_on_in(Check *check, Span span);

/* NULL if the span is nowhere. */
const Config *config_at(Check *check, Span span);

/* Of the op being checked. */
const ParsedAnnotation *first_annotation(const Check *check);
const Signature *annotated_signature(Check *check);
const Entry *entry_at(const Check *check, size_t index);

/* Calls `report_names` for the annotated declaration and, if that returns false, for the
 * definition. */
void check_names(Check *check, bool (*report_names)(Check *check, Function *function));

#endif
