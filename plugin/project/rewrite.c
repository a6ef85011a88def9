#include "project/rewrite.h"

#include "project/patch.h"
#include "project/replace_file.h"
#include "support/path.h"

static const char *rewrite_file(Arena *arena, const FileChange *change, FILE *patch,
                                const char *patch_folder)
{
    Contents old = file_read_text(arena, change->path, MAX_SOURCE_SIZE);
    if (old.problem)
        return old.problem;
    if (change->saw_two_versions || hash_bytes(old.data, old.size) != change->digest)
        return CHANGED_MEANWHILE;
    if (patch) {
        write_patch(arena, patch, patch_folder, &old, change);
        return NULL;
    }
    Text text = apply_edits(arena, old.data, (Extent){0, old.size}, change->edits.items,
                            change->edits.count);
    return replace_file(arena, change->path, &old, &text);
}

Rewrite rewrite(Arena *arena, const Run *run, const Diagnostics *diagnostics, FILE *patch)
{
    Rewrite result = {0};
    FileChanges changes = combine_fixes(arena, diagnostics);
    result.patch_folder = patch ? path_real(arena, ".") : NULL;
    EACH (change, changes) {
        while (result.patch_folder && !path_below(result.patch_folder, change->path))
            result.patch_folder = path_parent(arena, result.patch_folder);
    }
    EACH (change, changes) {
        if (map_get(&run->failed, change->path))
            continue;
        Arena scratch = {0};
        const char *problem = rewrite_file(&scratch, change, patch, result.patch_folder);
        if (problem)
            PUSH(arena, result.failures,
                 format_string(arena, "%s: not written: %s", change->path, problem));
        for (size_t i = 0; !problem && i < change->fixed.count; i++)
            PUSH(arena, result.fixed, change->fixed.items[i]);
        result.files += !problem;
        arena_free(&scratch);
    }
    return result;
}
