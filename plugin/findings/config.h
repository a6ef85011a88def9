/* .check-op-params.yaml */
#ifndef FINDINGS_CONFIG_H
#define FINDINGS_CONFIG_H

#include "findings/diagnostic.h"

#define CONFIG_NAME ".check-op-params.yaml"

typedef struct {
    const char *rule;
    Level level;
} RuleLevel;

typedef VEC(RuleLevel) RuleLevels;

typedef struct Config {
    const char *path;    /* NULL where there is no file */
    const char *problem; /* "path:line: cause" if it is broken; the rest is then empty */
    RuleLevels levels;
    Strings input_names, output_names, exclude, removed_flags, added_flags;
    Strings included_ops, excluded_ops;
} Config;

Config config_parse(Arena *arena, const char *path, const char *text, size_t size,
                    const Strings *rule_ids);

bool config_excludes(Arena *arena, const Config *config, const char *path);

/* The last level that is given to the rule, by its id or by a glob; or LEVEL_UNSET. */
Level level_in(const RuleLevels *levels, const char *rule);

/* Why `id` is no rule, with the nearest that is. NULL if it is one. */
const char *rule_id_problem(Arena *arena, const char *id, const Strings *rule_ids);

#endif
