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
} Watch;

void watch_add(Watch *watch, const char *path);
bool watch_has(const Watch *watch, const char *path);

/* Since each file was added. */
bool watch_sees_change(const Watch *watch);

void watch_clear(Watch *watch);

#endif
