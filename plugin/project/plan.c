#include "project/plan.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "contract/annotation.h"
#include "support/file.h"
#include "support/path.h"

typedef struct {
    Arena *arena;
    const Options *options;
    Configs *configs;
    Map databases_by_path, databases_by_folder, planned;
    Plan plan;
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

static void add_job(Planner *planner, Jobs *jobs, const char *path, const Database *database)
{
    Arena scratch = {0};
    const char *real = path_real(&scratch, path);
    const Config *config = config_for(planner->configs, real);
    if (config->problem)
        fail(planner, config->problem);
    else if (!(database && database->problem) && !config_excludes(&scratch, config, real) &&
             map_add(planner->arena, &planner->planned, real))
        PUSH(planner->arena, *jobs, (Job){path, database});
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
    bool is_build = file_exists(path_join(arena, folder, "CMakeCache.txt")) &&
                    !file_exists(path_join(arena, folder, "CMakeLists.txt"));
    return is_build || equal(path_name(folder), "CMakeFiles") ||
           file_exists(path_join(arena, folder, "meson-private")) ||
           config_excludes(arena, config_for(planner->configs, real), real);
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
        /* A link to a folder is not followed, since it may lead in a circle. */
        struct stat status;
        if (lstat(*path, &status) == 0 && S_ISDIR(status.st_mode)) {
            if (!is_passed_over(planner, *path))
                add_folder(planner, *path);
        } else if (language_of_file(*path)) {
            add_job(planner, &planner->plan.jobs, *path, database_for(planner, folder));
        } else if (is_header(*path) && is_annotated(*path)) {
            add_job(planner, &planner->plan.headers, *path, database_for(planner, folder));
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
            add_job(planner, &planner->plan.jobs, entry->file, database);
    }
}

Plan plan_run(Arena *arena, const Options *options, Configs *configs)
{
    Planner planner = {.arena = arena, .options = options, .configs = configs};
    if (options->paths.count == 0)
        add_whole_database(&planner);
    EACH (named, options->paths) {
        const char *path = path_absolute(arena, *named);
        if (file_is_folder(path))
            add_folder(&planner, path);
        else
            add_job(&planner, &planner.plan.jobs, path,
                    database_for(&planner, path_parent(arena, path)));
    }
    return planner.plan;
}

Commands job_commands(Arena *arena, const Job *job, const Options *options)
{
    Commands commands = database_commands(arena, job->database, job->path);
    EACH (command, commands) {
        Strings arguments = {0};
        EACH (argument, command->arguments)
            PUSH(arena, arguments, *argument);
        if (arguments.count == 0) {
            command->directory = path_absolute(arena, ".");
            PUSH(arena, arguments, "cc");
        }
        EACH (flag, options->flags)
            PUSH(arena, arguments, *flag);
        command->arguments = arguments;
    }
    return commands;
}
