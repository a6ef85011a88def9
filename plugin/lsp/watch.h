/* Notices that files change, appear or go. It asks the disk, so it works with any client. */
#ifndef LSP_WATCH_H
#define LSP_WATCH_H

#include <stdint.h>

#include "support/map.h"

typedef struct {
    const char *path;
    uint64_t state;
} Stamp;

/* A zeroed Watch is empty. */
typedef struct {
    Arena arena;
    Map paths;
    VEC(Stamp) stamps;
    bool has_missed_change;
} Watch;

/* For a file that is yet to be read. */
void watch_add(Watch *watch, const char *path);

/* For one that was read at some time since `start`, which is from `watch_now`. If it has changed
 * since then, that counts as a change. */
void watch_add_read(Watch *watch, const char *path, int64_t start);
int64_t watch_now(void);

bool watch_has(const Watch *watch, const char *path);

/* Since each file was added. */
bool watch_sees_change(const Watch *watch);

void watch_clear(Watch *watch);

#endif
