/* What front ends call to check a unit. */
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "contract/meaning/contract.h"
#include "findings/config_cache.h"

#define RULE_BODY_PREFIX RULE_PREFIX "body-"
#define RULE_BODY_SKIPPED RULE_BODY_PREFIX "skipped"
#define RULE_MISSING_STUB RULE_PREFIX "missing-stub"
#define RULE_STALE_STUB RULE_PREFIX "stale-stub"
#define RULE_INACTIVE_OP RULE_PREFIX "inactive-op"
#define RULE_REDECLARATION RULE_PREFIX "redeclaration"
#define RULE_MISSING_ANNOTATION RULE_PREFIX "missing-annotation"
#define RULE_CRASH RULE_PREFIX "crash"
#define RULE_NOT_FUZZED RULE_PREFIX "not-fuzzed"

/* What a caution of inference says between a file and a line to paste there. */
#define LAYOUT_ADVICE                                                                              \
    "this has what looks like a tensor; include <check_op_params.h>, and add after it: "

typedef enum {
    ROUTE_LINT,   /* nothing is guarded */
    ROUTE_INJECT, /* stubs are written into sources */
    ROUTE_COMPILE /* guards are added in the compile */
} Route;

typedef struct {
    Strings ops;   /* globs that replace the guess, and the config's */
    Strings roots; /* real paths; folders of tests and examples below these are left alone */
    bool is_on_definitions, adds_stubs;
} InferenceSettings;

typedef struct {
    Route route;
    bool is_auto_injected; /* the unit's compile adds guards, so it needs no stubs */
    bool warnings_as_errors;
    bool offers_remedies;      /* a fix may change what callers may pass */
    bool tightens;             /* the findings say what `--tighten` would change */
    RuleLevels levels;         /* these override the config */
    RuleLevels default_levels; /* the config overrides these */
    InferenceSettings inference;
    Configs *configs;
    const Map *only_files; /* if not NULL, the real paths of the only files that are judged */
} Settings;

typedef struct Check Check;

typedef struct {
    const char *id;
    Level level;
    bool concerns_stubs;  /* `inject` applies its fixes */
    bool stands_at_calls; /* so an op and a parameter do not tell its findings apart */
    const char *summary, *explanation;

    /* A rule that words the problems of an op's resolution has a range of their kinds. */
    ProblemKind first_problem, last_problem;
    void (*report_problem)(Check *check, const Problem *problem);

    void (*check_contract)(Check *check, const Contract *contract); /* for each op that has one */
    void (*check_op)(Check *check, Op *op);                         /* for each op */
    void (*check_unit)(Check *check);
} Rule;

/* The rules in turn, then NULL. */
const Rule *rule_at(size_t index);
const char *rule_id_at(size_t index);
const Rule *rule_named(const char *id);

/* Whether what the rule finds keeps an op from being guarded as it is annotated. */
bool concerns_guards(const Rule *rule);

/* The findings live in the unit's arena, and are sorted. */
Findings check_unit(Unit *unit, const Settings *settings);

/* The error for an op that a front end failed to guard. `why` ends with a route that can. */
Diagnostic *unguarded_error(Unit *unit, const Op *op, const char *why);

/* Whether the file is none of the user's concern here: a system header, or one that is excluded. */
bool is_foreign(Unit *unit, const Settings *settings, Source *source);

/* Whether a rule whose id starts so is on in this file. */
bool is_any_on(const Settings *settings, const char *prefix, Source *source);

/* The level that a rule has at a place, after config, exclusion and suppression. */
Level level_at(Unit *unit, const Settings *settings, const Rule *rule, Span span);

#endif
