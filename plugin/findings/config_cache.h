/* Finds the config that is nearest above each file, and reads each once. Thread-safe. */
#ifndef FINDINGS_CONFIG_CACHE_H
#define FINDINGS_CONFIG_CACHE_H

#include <pthread.h>

#include "findings/config.h"
#include "support/map.h"

typedef struct {
    Arena arena;
    pthread_mutex_t lock;
    Strings rule_ids;
    Map by_folder;

    /* If set, it is told each path just before that is tried. */
    void (*will_try)(void *listener, const char *path);
    void *listener;
} Configs;

/* `rule_id` gives each rule's id in turn, then NULL. */
void configs_open(Configs *configs, const char *(*rule_id)(size_t index));
void configs_close(Configs *configs);

/* `path` is absolute. Never NULL. */
const Config *config_for(Configs *configs, const char *path);

#endif
