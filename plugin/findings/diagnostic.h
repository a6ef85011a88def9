/* What a check finds. */
#ifndef FINDINGS_DIAGNOSTIC_H
#define FINDINGS_DIAGNOSTIC_H

#include "findings/amendment.h"
#include "model/source.h"

#define RULE_PREFIX "op-params-"

typedef enum { LEVEL_UNSET, LEVEL_OFF, LEVEL_WARNING, LEVEL_ERROR } Level;

typedef struct {
    Place place;
    const char *message;
} Note;

typedef struct {
    Place place;
    const char *text;
    uint64_t digest; /* of the file that was checked */
} Edit;

typedef struct {
    const char *rule; /* its id, in static storage */
    Level level;
    Place place;
    const char *message;
    const char *op, *param; /* either may be NULL */
    Strings found;     /* what tells it from a lesser fault on that parameter, such as each index */
    const char *cause; /* the same for findings that come to one line of a shared helper; or NULL */
    VEC(Note) notes;
    struct {
        size_t before, after;
    } path; /* how many of the first notes are steps that come before the place, and after it */
    const char *fix;         /* what the edits do, as a command */
    VEC(Edit) edits;         /* all or none */
    const char *reproducer;  /* the path of a program that has the fault, or NULL */
    const char *fingerprint; /* once a run has ended: see project/fingerprint.h */
} Diagnostic;

typedef VEC(Diagnostic *) Diagnostics;

/* The calls that `fuzz` has made of an op, by what its guard said. */
typedef struct {
    const char *op;
    uint64_t accepted, refused;
    uint64_t cut_short; /* of those that were accepted */
} CallCount;

typedef VEC(CallCount) CallCounts;

typedef struct {
    Diagnostics diagnostics;
    Strings failures;    /* why part of the job could not be done; each names its file */
    Strings cautions;    /* what the user should know, though it fails nothing; likewise */
    Strings passed_over; /* why inference left each function alone; likewise */
    Strings remarks;     /* what it could not work out for the others; likewise */
    Tightenings tightenings;
    const CallCounts *calls; /* NULL but for `fuzz` */
} Findings;

const char *level_name(Level level);

/* LEVEL_UNSET if the name is not "off", "warning" or "error". */
Level level_named(const char *name);

Diagnostic *diagnostic_copy(Arena *keep, const Diagnostic *diagnostic);

/* Takes back a fix that would be wrong under other flags, or for another op of the same text. */
void diagnostic_withdraw_fix(Arena *arena, Diagnostic *diagnostic);

/* Sorts by place, in an order that does not depend on the one they came in. */
void findings_sort(Findings *findings);

size_t findings_count(const Findings *findings, Level level);

/* The exit statuses, and the one that these findings call for. */
enum { STATUS_CLEAN = 0, STATUS_ERRORS = 1, STATUS_FAILED = 2 };
int findings_status(const Findings *findings);

#endif
