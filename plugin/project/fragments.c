#include "project/fragments.h"

#include <string.h>

#include "commands/flags.h"
#include "support/file.h"
#include "support/path.h"

typedef struct {
    bool has_includer, has_planned_includer;
} Fragment;

typedef struct {
    Arena arena; /* of what only the search needs */
    const RunOptions *options;
    Configs *configs;
    Toolchain *toolchain;
    Map fragments; /* by real path */
    Map includes;  /* the names that each file includes, each after its " or < */
    Map followed;  /* a header, with the folders that were searched */
    Map tried;     /* sources */
} Search;

static const Strings *includes_of(Search *search, const char *path, bool is_kept, Arena *scratch)
{
    Strings *names = map_get(&search->includes, path);
    if (names)
        return names;
    Arena *arena = is_kept ? &search->arena : scratch, reading = {0};
    names = NEW(arena, Strings);
    Contents contents = file_read(&reading, path, MAX_SOURCE_SIZE);
    for (const char *at = contents.data; (at = strchr(at, '#')); at++) {
        Lexer words = lexer_over(at + 1, strcspn(at + 1, "#\n"));
        if (!lexer_accept(&words, "include") && !lexer_accept(&words, "import"))
            continue;
        const char *name = lexer_next(&words).text;
        if (*name == '"' || *name == '<')
            PUSH(arena, *names, copy_bytes(arena, name, 1 + strcspn(name + 1, "\">\n")));
    }
    arena_free(&reading);
    if (is_kept)
        map_put(arena, &search->includes, path, names);
    return names;
}

static const char *resolve(Arena *arena, const char *includer, const char *name,
                           const Strings *folders)
{
    const char *beside = path_join(arena, path_parent(arena, includer), name + 1);
    if (*name == '"' && file_exists(beside))
        return beside;
    EACH (folder, *folders) {
        const char *path = path_join(arena, *folder, name + 1);
        if (file_exists(path))
            return path;
    }
    return NULL;
}

/* Returns whether the job is needed for a fragment that it reaches. */
static bool reaches_fragment(Search *search, const Job *job, Arena *scratch)
{
    Command command = job_commands(scratch, job, search->options).items[0];
    Flags flags = flags_for(scratch, search->toolchain, &command,
                            config_for(search->configs, job->real_path), job->path);
    const char *folders = join_strings(scratch, &flags.include_folders, "\n");
    unsigned long long folders_key = hash_bytes(folders, strlen(folders));

    bool is_needed = false;
    Strings open = {0};
    PUSH(scratch, open, job->path);
    for (size_t i = 0; flags.language && i < open.count; i++) {
        const Strings *names = includes_of(search, open.items[i], i > 0, scratch);
        EACH (name, *names) {
            const char *path = resolve(scratch, open.items[i], *name, &flags.include_folders);
            const char *real = path ? path_real(scratch, path) : job->real_path;
            if (equal(real, job->real_path))
                continue;
            Fragment *fragment = map_get(&search->fragments, real);
            if (fragment && !fragment->has_planned_includer) {
                is_needed = fragment->has_includer = true;
                fragment->has_planned_includer = !job->is_for_fragments;
            }
            if (map_add(&search->arena, &search->followed,
                        format_string(scratch, "%llx %s", folders_key, real)))
                PUSH(scratch, open, path);
        }
    }
    return is_needed;
}

static bool try_includer(Search *search, const Job *job)
{
    Arena scratch = {0};
    bool is_needed = map_add(&search->arena, &search->tried, job->real_path) &&
                     reaches_fragment(search, job, &scratch);
    arena_free(&scratch);
    return is_needed;
}

/* The sources outside the plan that may include its file. */
static Jobs sources_around(Search *search, Arena *arena, const Job *job, Map *searched)
{
    const Database *database = job->database;
    Jobs sources = {0};
    if (database && database->entries.count > 0) {
        if (!map_add(&search->arena, searched, database->path))
            return sources;
        EACH (entry, database->entries)
            PUSH(arena, sources, (Job){entry->file, entry->real_file, database, false, true});
        return sources;
    }
    /* With no list of what is built, a header is looked for widely, and a source only beside it. */
    bool is_deep = !language_of_file(job->path);
    const char *here = path_absolute(arena, ".");
    const char *folder =
        is_deep && path_below(here, job->path) ? here : path_parent(arena, job->path);
    if (job->is_incidental ||
        !map_add(&search->arena, searched, format_string(arena, "%d%s", is_deep, folder)))
        return sources;
    return sources_below(arena, folder, is_deep, database, search->configs);
}

static bool is_settled(const Search *search, const Job *job)
{
    const Fragment *fragment = map_get(&search->fragments, job->real_path);
    return !fragment || fragment->has_planned_includer;
}

Schedule schedule_jobs(Arena *arena, const Plan *plan, const RunOptions *options, Configs *configs,
                       Toolchain *toolchain)
{
    Search search = {.options = options, .configs = configs, .toolchain = toolchain};
    Schedule schedule = {0};
    EACH (job, plan->jobs) {
        if (!database_lists(job->database, job->real_path))
            map_put(&search.arena, &search.fragments, job->real_path, NEW(&search.arena, Fragment));
    }
    EACH (job, plan->jobs) {
        if (search.fragments.count > 0 && plan->jobs.count > 1 && !is_header(job->path))
            try_includer(&search, job);
        map_add(&search.arena, &search.tried, job->real_path);
    }

    Map searched = {0};
    EACH (job, plan->jobs) {
        Jobs sources =
            is_settled(&search, job) ? (Jobs){0} : sources_around(&search, arena, job, &searched);
        EACH (source, sources) {
            if (try_includer(&search, source))
                PUSH(arena, schedule.first, *source);
        }
    }
    EACH (job, plan->jobs) {
        const Fragment *fragment = map_get(&search.fragments, job->real_path);
        if (fragment && (fragment->has_includer || is_header(job->path))) {
            PUSH(arena, schedule.fragments, *job);
            map_add(arena, &schedule.fragment_paths, job->real_path);

            /* With no list of what is built, a source may well be compiled by itself too. */
            if (language_of_file(job->path) && !(job->database && job->database->entries.count))
                PUSH(arena, schedule.first,
                     (Job){job->path, job->real_path, job->database, false, true});
        } else {
            PUSH(arena, schedule.first, *job);
        }
    }
    arena_free(&search.arena);
    return schedule;
}
