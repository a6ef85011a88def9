#include "project/rewrite.h"

#include <signal.h>
#include <string.h>

#include "contract/syntax/annotation.h"
#include "project/patch.h"
#include "project/rehearsal.h"
#include "project/replace_file.h"
#include "support/path.h"

typedef struct {
    const FileChange *change;
    Contents old;
} Prepared;

typedef VEC(Prepared) PreparedFiles;

static void fail(Arena *arena, Rewrite *result, const char *path, const char *problem)
{
    const char *message = format_string(arena, "%s: not written: %s", path, problem);
    if (!has_string(&result->failures, message))
        PUSH(arena, result->failures, message);
}

/* The folder that holds every planned file, unless the current one holds some. */
static const char *folder_of_sources(Arena *arena, const Jobs *jobs, const char *here)
{
    const char *common = NULL;
    EACH (job, *jobs) {
        if (path_below(here, job->real_path) &&
            !file_exists(path_join(arena, here, "CMakeCache.txt")))
            return NULL;
        common = common ? common : path_parent(arena, job->real_path);
        while (!path_below(common, job->real_path))
            common = path_parent(arena, common);
    }
    return equal(common, "/") ? NULL : common;
}

/* The repository, or outside one the current folder or that of the sources; and the named paths. */
static Strings writable_roots(Arena *arena, const Run *run)
{
    const char *root = repository_root(arena);
    bool is_repository = file_exists(path_join(arena, root, ".git"));
    Strings roots = {0};
    add_words(arena, &roots, root,
              is_repository ? NULL : folder_of_sources(arena, &run->plan.jobs, root), NULL);
    EACH (path, run->options.paths)
        PUSH(arena, roots, path_real(arena, *path));
    return roots;
}

/* A fix is left out whole if one of its files is to be left alone. */
static Diagnostics allowed_fixes(Arena *arena, const Run *run, const Diagnostics *diagnostics,
                                 Rewrite *result)
{
    Strings roots = writable_roots(arena, run);
    Diagnostics allowed = {0};
    EACH (diagnostic, *diagnostics) {
        bool is_allowed = true;
        EACH (edit, (*diagnostic)->edits) {
            const char *path = edit->place.path;
            bool is_inside = path_is_within_any(&roots, path);
            if (!is_inside)
                fail(arena, result, path,
                     "it is outside the project; name it as a PATH to have it changed, or exclude "
                     "it");
            is_allowed = is_allowed && is_inside && !map_get(&run->failed, path);
        }
        if (is_allowed)
            PUSH(arena, allowed, *diagnostic);
    }
    return allowed;
}

static bool infers_any(const Diagnostics *fixes)
{
    EACH (fix, *fixes) {
        if (equal((*fix)->rule, RULE_MISSING_ANNOTATION))
            return true;
    }
    return false;
}

static bool is_edited(const Diagnostics *fixes, const char *path)
{
    EACH (fix, *fixes) {
        EACH (edit, (*fix)->edits) {
            if (equal(edit->place.path, path))
                return true;
        }
    }
    return false;
}

static Diagnostics fixes_apart_from(Arena *arena, const Diagnostics *fixes, const Map *paths)
{
    Diagnostics rest = {0};
    EACH (fix, *fixes) {
        bool is_apart = true;
        EACH (edit, (*fix)->edits)
            is_apart = is_apart && !map_get(paths, edit->place.path);
        if (is_apart)
            PUSH(arena, rest, *fix);
    }
    return rest;
}

/* A file that would no longer compile is left alone. If that does not help, a changed header is the
 * cause, which most fixes share. */
static Diagnostics harmless_fixes(Arena *arena, const Run *run, Diagnostics fixes, Rewrite *result)
{
    while (infers_any(&fixes)) {
        Breakages breakages = rehearse(arena, run, &fixes);
        if (breakages.count == 0)
            break;
        Map broken = {0};
        EACH (breakage, breakages)
            map_add(arena, &broken, breakage->path);
        Diagnostics rest = fixes_apart_from(arena, &fixes, &broken);
        bool is_by_header = rest.count == fixes.count;
        EACH (breakage, breakages) {
            if (is_by_header || is_edited(&fixes, breakage->path))
                fail(arena, result, breakage->path,
                     format_string(
                         arena,
                         is_by_header
                             ? "it would not compile with annotations in its headers, so no "
                               "file was changed; try 'infer --place definition': %s"
                             : "it would not compile with annotations: %s",
                         breakage->error));
        }
        fixes = is_by_header ? (Diagnostics){0} : rest;
    }
    return fixes;
}

static bool annotates(const FileChange *change)
{
    EACH (edit, change->edits) {
        if (strstr((*edit)->text, ANNOTATION_MACRO))
            return true;
    }
    return false;
}

/* Files that get an annotation come first, and of those the headers. If the job is cut short, an op
 * then lacks only its stub, which the next run adds. */
static int compare_files(const void *first, const void *second)
{
    const FileChange *a = ((const Prepared *)first)->change,
                     *b = ((const Prepared *)second)->change;
    int order = annotates(b) * (1 + is_header(b->path)) - annotates(a) * (1 + is_header(a->path));
    return order ? order : strcmp(a->path, b->path);
}

/* Returns none unless every file can be changed. */
static PreparedFiles prepare(Arena *arena, const FileChanges *changes, bool writes, Rewrite *result)
{
    PreparedFiles files = {0};
    EACH (change, *changes) {
        Contents old = file_read_text(arena, change->path, MAX_SOURCE_SIZE);
        const char *problem = old.problem;
        if (!problem &&
            (change->saw_two_versions || hash_bytes(old.data, old.size) != change->digest))
            problem = CHANGED_MEANWHILE;
        if (!problem && writes)
            problem = why_not_writable(arena, change->path);
        if (problem)
            fail(arena, result, change->path,
                 changes->count > 1 ? format_string(arena, "%s, so no file was changed", problem)
                                    : problem);
        else
            PUSH(arena, files, (Prepared){change, old});
    }
    return files.count == changes->count ? files : (PreparedFiles){0};
}

static const char *replace(Arena *arena, const Prepared *file)
{
    const Edits *edits = &file->change->edits;
    Text text =
        apply_edits(arena, file->old.data, (Extent){0, file->old.size}, edits->items, edits->count);
    return replace_file(arena, file->change->path, &file->old, &text);
}

Rewrite rewrite(Arena *arena, const Run *run, const Diagnostics *diagnostics, FILE *patch)
{
    Rewrite result = {0};
    Diagnostics allowed =
        harmless_fixes(arena, run, allowed_fixes(arena, run, diagnostics, &result), &result);
    FileChanges changes = combine_fixes(arena, &allowed);
    result.patch_folder = patch ? path_real(arena, ".") : NULL;
    EACH (change, changes) {
        while (result.patch_folder && !path_below(result.patch_folder, change->path))
            result.patch_folder = path_parent(arena, result.patch_folder);
    }
    PreparedFiles files = prepare(arena, &changes, !patch, &result);
    sigset_t held, previous;
    sigemptyset(&held);
    if (!patch) {
        SORT(files, compare_files);
        sigfillset(&held); /* Ctrl-C waits for the last file. */
    }
    pthread_sigmask(SIG_BLOCK, &held, &previous);
    EACH (file, files) {
        if (patch)
            write_patch(arena, patch, result.patch_folder, &file->old, file->change);
        const char *problem = patch ? NULL : replace(arena, file);
        if (problem) {
            fail(arena, &result, file->change->path, problem);
            break;
        }
        EACH (fixed, file->change->fixed)
            PUSH(arena, result.fixed, *fixed);
        result.files++;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return result;
}
