#include "findings/config_cache.h"

#include "support/file.h"
#include "support/path.h"

void configs_open(Configs *configs, const char *(*rule_id)(size_t index))
{
    *configs = (Configs){0};
    pthread_mutex_init(&configs->lock, NULL);
    for (size_t i = 0; rule_id(i); i++)
        PUSH(&configs->arena, configs->rule_ids, rule_id(i));
}

void configs_close(Configs *configs)
{
    pthread_mutex_destroy(&configs->lock);
    arena_free(&configs->arena);
}

static Config *read_config(Configs *configs, const char *path)
{
    Arena *arena = &configs->arena;
    Config *config = NEW(arena, Config);
    Contents contents = file_read_text(arena, path, MIB);
    if (contents.problem)
        *config = (Config){.path = path,
                           .problem = format_string(arena, "%s: %s", path, contents.problem)};
    else
        *config = config_parse(arena, path, contents.data, contents.size, &configs->rule_ids);
    return config;
}

static Config *config_in(Configs *configs, Arena *scratch, const char *folder)
{
    static Config none;
    Config *config = folder ? map_get(&configs->by_folder, folder) : &none;
    if (config)
        return config;

    const char *path = path_join(scratch, folder, CONFIG_NAME);
    if (configs->will_try)
        configs->will_try(configs->listener, path);
    config = file_exists(path) ? read_config(configs, copy_string(&configs->arena, path))
                               : config_in(configs, scratch, path_parent(scratch, folder));
    map_put(&configs->arena, &configs->by_folder, folder, config);
    return config;
}

const Config *config_for(Configs *configs, const char *path)
{
    Arena scratch = {0};
    pthread_mutex_lock(&configs->lock);
    const Config *config = config_in(configs, &scratch, path_parent(&scratch, path));
    pthread_mutex_unlock(&configs->lock);
    arena_free(&scratch);
    return config;
}
