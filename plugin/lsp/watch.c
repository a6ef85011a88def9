#include "lsp/watch.h"

#include <sys/stat.h>
#include <time.h>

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

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t watch_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

/* A file server's clock may be ahead, and a time in the future would be a change for ever. */
void watch_add_read(Watch *watch, const char *path, int64_t start)
{
    if (watch_has(watch, path))
        return;
    watch_add(watch, path);
    struct stat status;
    int64_t changed = stat(path, &status) == 0 ? nanoseconds(status.st_ctim) : 0;
    watch->has_missed_change |= changed > start && changed <= watch_now();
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
    return watch->has_missed_change;
}

void watch_clear(Watch *watch)
{
    arena_free(&watch->arena);
    *watch = (Watch){0};
}
