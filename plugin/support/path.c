#include "support/path.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Strings names_of(Arena *arena, const char *path)
{
    Strings names = {0};
    while (*path) {
        size_t size = strcspn(path, "/");
        if (size > 1 || (size == 1 && *path != '.'))
            PUSH(arena, names, copy_bytes(arena, path, size));
        path += size ? size : 1;
    }
    return names;
}

const char *path_join(Arena *arena, const char *folder, const char *path)
{
    Text joined = {.arena = arena};
    Strings names =
        names_of(arena, *path == '/' ? path : format_string(arena, "%s/%s", folder, path));
    EACH (name, names) {
        if (!equal(*name, "..")) {
            text_format(&joined, "/%s", *name);
        } else if (joined.size > 0) {
            char real[PATH_MAX];
            if (realpath(joined.data, real)) {
                joined.size = 0;
                text_add(&joined, real);
            }
            joined.size = (size_t)(path_name(joined.data) - 1 - joined.data);
            joined.data[joined.size] = '\0';
        }
    }
    return joined.size ? joined.data : "/";
}

const char *path_absolute(Arena *arena, const char *path)
{
    char folder[PATH_MAX];
    return path_join(arena, *path != '/' && getcwd(folder, sizeof folder) ? folder : "/", path);
}

const char *path_real(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? copy_string(arena, real) : path_absolute(arena, path);
}

const char *path_parent(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash || equal(path, "/"))
        return NULL;
    return slash == path ? "/" : copy_bytes(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

const char *path_below(const char *folder, const char *path)
{
    size_t size = equal(folder, "/") ? 0 : strlen(folder);
    return starts_with(path, folder) && path[size] == '/' ? path + size + 1 : NULL;
}

const char *path_from(Arena *arena, const char *folder, const char *path)
{
    Text way = {.arena = arena};
    for (; folder && !path_below(folder, path); folder = path_parent(arena, folder))
        text_add(&way, "../");
    return folder ? format_string(arena, "%s%s", text_string(&way), path_below(folder, path))
                  : path;
}

bool path_is_within(const char *folder, const char *path)
{
    return equal(folder, path) || path_below(folder, path);
}

bool path_matches(Arena *arena, const char *glob, const char *path)
{
    /* reached[n]: the glob's names so far can match the path's first n. */
    Strings patterns = names_of(arena, glob), names = names_of(arena, path);
    bool *reached = NEW_ARRAY(arena, bool, names.count + 1);
    reached[0] = true;
    EACH (pattern, patterns) {
        if (equal(*pattern, "**")) {
            for (size_t n = 1; n <= names.count; n++)
                reached[n] = reached[n] || reached[n - 1];
            continue;
        }
        for (size_t n = names.count; n > 0; n--)
            reached[n] = reached[n - 1] && fnmatch(*pattern, names.items[n - 1], 0) == 0;
        reached[0] = false;
    }
    return memchr(reached + 1, true, names.count) != NULL;
}

const char *repository_root(Arena *arena)
{
    const char *here = path_real(arena, ".");
    for (const char *folder = here; folder; folder = path_parent(arena, folder)) {
        if (access(path_join(arena, folder, ".git"), F_OK) == 0)
            return folder;
    }
    return here;
}

const char *path_in_repository(const char *root, const char *path)
{
    const char *below = path ? path_below(root, path) : "";
    return below ? below : path;
}

bool path_is_within_any(const Strings *folders, const char *path)
{
    EACH (folder, *folders) {
        if (path_is_within(*folder, path))
            return true;
    }
    return false;
}
