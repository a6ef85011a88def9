/* .check-op-params.yaml */
#include "analysis/flow/names.h"
#include "findings/config.h"
#include "fuzz.h"

static void fuzz(Arena *arena, Source *source)
{
    Strings rules = {0};
    PUSH(arena, rules, "op-params-arity");
    Config config = config_parse(arena, "/fuzz/config", source->text, source->size, &rules);
    REQUIRE(!config.problem || starts_with(config.problem, "/fuzz/config:"));
    EACH (level, config.levels)
        REQUIRE(level_in(&config.levels, rules.items[0]) != LEVEL_UNSET &&
                level->level != LEVEL_UNSET);
    REQUIRE(!config_excludes(arena, &config, "/elsewhere/a.c"));
    config_excludes(arena, &config, "/fuzz/third_party/a/b.c");
    role_hint(arena, "left_operand", &config);
}
