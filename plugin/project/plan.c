#include "project/plan.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "contract/syntax/annotation.h"
#include "support/file.h"
#include "support/path.h"

typedef struct {
    Arena *arena;
    const RunOptions *options;
    Configs *configs;
    Map databases_by_path, databases_by_folder, planned;
    size_t files_left; /* that may still be looked at in folders */
    bool is_shallow;   /* folders within folders are passed over */
    RunPlan plan;
} Planner;

static void fail(Planner *planner, const char *message)
{
    if (!has_string(&planner->plan.failures, message))
        PUSH(planner->arena, planner->plan.failures, message);
}

static Database *load(Planner *planner, const char *path)
{
    Database *database = map_get(&planner->databases_by_path, path);
    if (!database) {
        database = database_load(planner->arena, path);
        map_put(planner->arena, &planner->databases_by_path, path, database);
    }
    if (database->problem)
        fail(planner, database->problem);
    return database;
}

static const Database *database_for(Planner *planner, const char *folder)
{
    static Database none;
    if (planner->options->build_folder)
        return load(planner, planner->options->build_folder);
    if (planner->options->has_flags || !folder)
        return NULL;
    Database *database = map_get(&planner->databases_by_folder, folder);
    if (!database) {
        const char *path = database_find(planner->arena, folder, NULL);
        database = path ? load(planner, path) : &none;
        map_put(planner->arena, &planner->databases_by_folder, folder, database);
    }
    return database == &none ? NULL : database;
}

/* A file that is linked into two folders may include other headers in each. The database has a
 * command for each, if it has the file at all. */
static const char *identity_of(Arena *arena, const Job *job)
{
    if (database_lists(job->database, job->real_path))
        return job->real_path;
    return format_string(arena, "%s\n%s", job->real_path,
                         path_real(arena, path_parent(arena, job->path)));
}

static void add_job(Planner *planner, const char *path, const Database *database,
                    bool is_incidental)
{
    Arena scratch = {0};
    Job job = {path, path_real(planner->arena, path), database, is_incidental, false};
    const Config *config = config_for(planner->configs, job.real_path);
    if (config->problem) {
        fail(planner, config->problem);
    } else if (!(database && database->problem) &&
               map_add(planner->arena, &planner->planned, identity_of(&scratch, &job))) {
        if (config_excludes(&scratch, config, job.real_path))
            planner->plan.skipped[SKIP_EXCLUDED]++;
        else
            PUSH(planner->arena, planner->plan.jobs, job);
    }
    arena_free(&scratch);
}

static bool is_annotated(const char *path)
{
    Arena scratch = {0};
    Contents contents = file_read(&scratch, path, MAX_SOURCE_SIZE);
    Source source = {.path = path, .text = contents.data, .size = contents.size};
    bool is_annotated = source_contains(&source, ANNOTATION_MACRO) && !is_our_header(&source);
    arena_free(&scratch);
    return is_annotated;
}

/* A build folder holds the sources of CMake's and Meson's own tests. */
static bool is_passed_over(Planner *planner, const char *folder)
{
    Arena *arena = planner->arena;
    const char *real = path_real(arena, folder);
    if (config_excludes(arena, config_for(planner->configs, real), real)) {
        planner->plan.skipped[SKIP_EXCLUDED]++;
        return true;
    }
    bool is_build = file_exists(path_join(arena, folder, "CMakeCache.txt")) &&
                    !file_exists(path_join(arena, folder, "CMakeLists.txt"));
    return is_build || equal(path_name(folder), "CMakeFiles") ||
           file_exists(path_join(arena, folder, "meson-private"));
}

/* A suffix such as .m or .cl has other uses, so it takes the database or an annotation as well. */
static void add_found_file(Planner *planner, const char *path, const char *folder)
{
    const Language *language = language_of_file(path);
    const Database *database = database_for(planner, folder);
    Arena scratch = {0};
    if ((language && !language->is_dialect) || database_lists(database, path_real(&scratch, path)))
        add_job(planner, path, database, false);
    else if ((language || is_header(path)) && is_annotated(path))
        add_job(planner, path, database, !language);
    else if (language || is_assembly(path)) {
        planner->plan.skipped[SKIP_DIALECT] += language != NULL;
        PUSH(planner->arena, planner->plan.unread, path);
    }
    arena_free(&scratch);
}

static void add_folder(Planner *planner, const char *folder)
{
    Arena *arena = planner->arena;
    DIR *listing = opendir(folder);
    if (!listing) {
        fail(planner, format_string(arena, "%s: %s", folder, strerror(errno)));
        return;
    }
    Strings paths = {0};
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_name[0] != '.')
            PUSH(arena, paths,
                 format_string(arena, "%s/%s", equal(folder, "/") ? "" : folder, entry->d_name));
    }
    closedir(listing);
    sort_strings(&paths);

    EACH (path, paths) {
        if (planner->files_left-- == 0) {
            planner->files_left = 0;
            return;
        }
        /* A link to a folder is not followed, since it may lead in a circle. */
        struct stat status;
        if (lstat(*path, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (!planner->is_shallow && !is_passed_over(planner, *path))
                add_folder(planner, *path);
        } else {
            add_found_file(planner, *path, folder);
        }
    }
}

static void add_whole_database(Planner *planner)
{
    const char *here = path_absolute(planner->arena, ".");
    const Database *database = database_for(planner, here);
    if (!database) {
        fail(planner, planner->options->has_flags
                          ? "no file to check; name files or folders before '--'"
                          : "no compile_commands.json here or above; name files or folders, or "
                            "give its folder with -p");
    } else if (database->flags_for_all.count > 0) {
        add_folder(planner, path_parent(planner->arena, database->path));
    } else {
        EACH (entry, database->entries)
            add_job(planner, entry->file, database, false);
    }
}

RunPlan plan_run(Arena *arena, const RunOptions *options, Configs *configs)
{
    Planner planner = {
        .arena = arena, .options = options, .configs = configs, .files_left = SIZE_MAX};
    if (options->paths.count == 0)
        add_whole_database(&planner);
    EACH (named, options->paths) {
        const char *path = path_absolute(arena, *named);
        if (file_is_folder(path))
            add_folder(&planner, path);
        else
            add_job(&planner, path, database_for(&planner, path_parent(arena, path)), false);
    }
    EACH (named, options->extra_files) {
        const char *path = path_absolute(arena, *named);
        add_job(&planner, path, database_for(&planner, path_parent(arena, path)), false);
    }
    return planner.plan;
}

Jobs sources_below(Arena *arena, const char *folder, bool is_deep, const Database *database,
                   Configs *configs)
{
    enum { MOST_FILES = 20000 };
    Planner planner = {.arena = arena,
                       .options = &(RunOptions){.has_flags = true},
                       .configs = configs,
                       .files_left = MOST_FILES,
                       .is_shallow = !is_deep};
    add_folder(&planner, folder);
    Jobs sources = {0};
    EACH (job, planner.plan.jobs) {
        if (!job->is_incidental)
            PUSH(arena, sources, (Job){job->path, job->real_path, database, false, true});
    }
    return sources;
}

Strings project_roots(Arena *arena, const RunPlan *plan, const RunOptions *options)
{
    const char *common = NULL;
    EACH (job, plan->jobs) {
        common = common ? common : path_parent(arena, job->real_path);
        const char *database = job->database ? job->database->path : job->real_path;
        while (!path_below(common, job->real_path) || !path_below(common, database))
            common = path_parent(arena, common);
    }
    Strings candidates = {0}, roots = {0};
    add_words(arena, &candidates, ".", common, NULL);
    add_all(arena, &candidates, &options->paths);
    EACH (candidate, candidates) {
        const char *root = path_real(arena, *candidate);
        if (!equal(root, "/") && !path_is_within_any(&roots, root))
            PUSH(arena, roots, root);
    }
    return roots;
}

Commands job_commands(Arena *arena, const Job *job, const RunOptions *options)
{
    Commands commands = database_commands(arena, job->database, job->path);
    EACH (command, commands) {
        if (command->arguments.count == 0)
            command->directory = path_absolute(arena, ".");
        command->added = options->flags;
    }
    return commands;
}
