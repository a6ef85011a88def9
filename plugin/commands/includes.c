#include "commands/includes.h"

#include <string.h>

#include "model/lexer.h"
#include "support/file.h"
#include "support/path.h"

static const char *resolve(Arena *arena, const char *includer, const char *name, bool is_quoted,
                           const Strings *folders)
{
    const char *beside = path_join(arena, path_parent(arena, includer), name);
    if (is_quoted && file_exists(beside))
        return beside;
    EACH (folder, *folders) {
        const char *path = path_join(arena, *folder, name);
        if (file_exists(path))
            return path;
    }
    return NULL;
}

static Inclusions inclusions_in(Arena *arena, const char *path, const Strings *folders)
{
    Arena scratch = {0};
    Inclusions inclusions = {0};
    Contents contents = file_read(&scratch, path, MAX_SOURCE_SIZE);
    for (const char *at = contents.data; (at = strchr(at, '#')); at++) {
        Lexer words = lexer_over(at + 1, strcspn(at + 1, "#\n"));
        if (!lexer_accept(&words, "include") && !lexer_accept(&words, "import"))
            continue;
        const char *opener = lexer_next(&words).text;
        if (*opener != '"' && *opener != '<')
            continue;
        const char *name = copy_bytes(arena, opener + 1, strcspn(opener + 1, "\">\n"));
        const char *found = resolve(&scratch, path, name, *opener == '"', folders);
        PUSH(arena, inclusions,
             (Inclusion){name, copy_string(arena, found), found ? path_real(arena, found) : NULL});
    }
    arena_free(&scratch);
    return inclusions;
}

Inclusions inclusions_from(Arena *arena, InclusionCache *cache, const char *path,
                           const Flags *flags)
{
    const Strings *folders = &flags->include_folders;
    const char *joined = join_strings(arena, folders, "\n");
    unsigned long long folders_key = hash_bytes(joined, strlen(joined));

    Map followed = {0};
    Inclusions all = inclusions_in(arena, path, folders);
    for (size_t i = 0; i < all.count; i++) {
        Inclusion header = all.items[i];
        if (!header.path || !map_add(arena, &followed, header.real_path))
            continue;
        const char *key = format_string(arena, "%llx %s", folders_key, header.path);
        Inclusions *known = map_get(&cache->by_header, key);
        if (known && cache->follows_once)
            continue;
        if (!known) {
            known = NEW(&cache->arena, Inclusions);
            *known = inclusions_in(&cache->arena, header.path, folders);
            map_put(&cache->arena, &cache->by_header, key, known);
        }
        EACH (inclusion, *known)
            PUSH(arena, all, *inclusion);
    }
    return all;
}
