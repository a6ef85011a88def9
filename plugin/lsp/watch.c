#include "lsp/watch.h"

#include <sys/stat.h>

#include "support/text.h"

static uint64_t state_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const int64_t parts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    return hash_bytes(parts, sizeof parts);
}

void watch_add(Watch *watch, const char *path)
{
    if (map_add(&watch->arena, &watch->paths, path))
        PUSH(&watch->arena, watch->stamps,
             (Stamp){copy_string(&watch->arena, path), state_of(path)});
}

bool watch_has(const Watch *watch, const char *path)
{
    return map_get(&watch->paths, path) != NULL;
}

bool watch_sees_change(const Watch *watch)
{
    EACH (stamp, watch->stamps) {
        if (state_of(stamp->path) != stamp->state)
            return true;
    }
    return false;
}

void watch_clear(Watch *watch)
{
    arena_free(&watch->arena);
    *watch = (Watch){0};
}
