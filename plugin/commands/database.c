#include "commands/database.h"

#include <jansson.h>
#include <string.h>

#include "support/file.h"
#include "support/path.h"

#define DATABASE_NAME "compile_commands.json"
#define FLAGS_NAME "compile_flags.txt"
#define MAX_DATABASE_SIZE (1024 * MIB)

typedef VEC(size_t) Indexes;

const char *database_find(Arena *arena, const char *folder, Strings *tried)
{
    static const char *const PLACES[] = {DATABASE_NAME, ("build/" DATABASE_NAME), FLAGS_NAME};
    for (; folder; folder = path_parent(arena, folder)) {
        for (size_t i = 0; i < COUNT(PLACES); i++) {
            const char *path = path_join(arena, folder, PLACES[i]);
            if (tried)
                PUSH(arena, *tried, path);
            if (file_exists(path))
                return path;
        }
    }
    return NULL;
}

/* Returns what is wrong with the entry, or NULL. */
static const char *add_entry(Arena *arena, Arena *scratch, Database *database, const json_t *object)
{
    const char *directory = json_string_value(json_object_get(object, "directory"));
    const char *file = json_string_value(json_object_get(object, "file"));
    const char *line = json_string_value(json_object_get(object, "command"));
    const json_t *arguments = json_object_get(object, "arguments");
    if (!directory || !file)
        return "an entry must be an object with the strings \"directory\" and \"file\"";
    if (arguments ? json_array_size(arguments) == 0 : !line || !line[strspn(line, " \t")])
        return "an entry needs a \"command\" string or a list of \"arguments\"";

    DatabaseEntry entry = {0};
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *argument = json_string_value(json_array_get(arguments, i));
        if (!argument)
            return "each of \"arguments\" must be a string";
        PUSH(arena, entry.arguments, copy_string(arena, argument));
    }
    entry.line = arguments ? NULL : copy_string(arena, line);
    entry.directory =
        copy_string(arena, path_join(scratch, path_parent(scratch, database->path), directory));
    entry.file = copy_string(arena, path_join(scratch, entry.directory, file));
    entry.real_file = copy_string(arena, path_real(scratch, entry.file));
    Indexes *indexes = map_get(&database->by_file, entry.real_file);
    if (!indexes) {
        indexes = NEW(arena, Indexes);
        map_put(arena, &database->by_file, entry.real_file, indexes);
    }
    PUSH(arena, *indexes, database->entries.count);
    PUSH(arena, database->entries, entry);
    return NULL;
}

static const char *after_blanks(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

/* Takes one entry at a time, so that a fault has a line and memory stays small. On a fault, leaves
 * `*at` there. */
static const char *read_entries(Arena *arena, Database *database, const char **at, const char *end)
{
    if (**at != '[')
        return "expected a JSON array of entries";
    for (*at = after_blanks(*at + 1); **at != ']';) {
        json_error_t error;
        json_t *object =
            json_loadb(*at, (size_t)(end - *at), JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, &error);
        if (!object) {
            *at += error.position > 0 ? error.position - 1 : 0;
            return format_string(arena, "not valid JSON: %s", error.text);
        }
        Arena scratch = {0};
        const char *problem = add_entry(arena, &scratch, database, object);
        arena_free(&scratch);
        json_decref(object);
        if (problem)
            return problem;
        *at = after_blanks(*at + error.position);
        if (**at != ',' && **at != ']')
            return "not valid JSON: expected ',' or ']'";
        if (**at == ',')
            *at = after_blanks(*at + 1);
    }
    *at = after_blanks(*at + 1);
    return *at < end ? "not valid JSON: text follows the array" : NULL;
}

/* One flag a line. People also write a flag's value after it, and leave blanks at the end. */
static void read_flags(Arena *arena, Database *database, const char *at)
{
    PUSH(arena, database->flags_for_all, "cc");
    for (at = after_blanks(at); *at; at = after_blanks(at)) {
        const char *first = copy_bytes(arena, at, strcspn(at, " \t\r\n"));
        size_t size = takes_value(first) ? strlen(first) : strcspn(at, "\r\n");
        while (at[size - 1] == ' ' || at[size - 1] == '\t')
            size--;
        PUSH(arena, database->flags_for_all, copy_bytes(arena, at, size));
        at += size;
    }
}

Database *database_load(Arena *arena, const char *path)
{
    Database *database = NEW(arena, Database);
    database->path = path = path_absolute(arena, path);
    if (file_is_folder(path)) {
        const char *json = path_join(arena, path, DATABASE_NAME),
                   *flags = path_join(arena, path, FLAGS_NAME);
        database->path = !file_exists(json) && file_exists(flags) ? flags : json;
    }

    Arena scratch = {0};
    Contents contents = file_read_text(&scratch, database->path, MAX_DATABASE_SIZE);
    const char *at = after_blanks(contents.data + bom_size(contents.data, contents.size));
    if (contents.problem) {
        database->problem = format_string(arena, "%s: %s", database->path, contents.problem);
    } else if (equal(path_name(database->path), FLAGS_NAME)) {
        read_flags(arena, database, at);
    } else {
        const char *problem = read_entries(arena, database, &at, contents.data + contents.size);
        size_t line = 1;
        for (const char *c = contents.data; problem && c < at; c++)
            line += *c == '\n';
        if (problem)
            database->problem = format_string(arena, "%s:%zu: %s", database->path, line, problem);
    }
    arena_free(&scratch);
    return database;
}

/* Shared folders count most, then the language, then the name. */
static size_t closeness(const char *path, const char *other)
{
    size_t folders = 0;
    for (size_t i = 0; path[i] && path[i] == other[i]; i++)
        folders += path[i] == '/';
    const char *name = path_name(path), *other_name = path_name(other);
    const Language *language = language_of_file(path), *other_language = language_of_file(other);
    if (!other_language)
        return 0;
    if (!language)
        language = equal(path_extension(path), "h") ? LANGUAGE_C : LANGUAGE_CXX;
    bool same_stem = strncmp(name, other_name, strcspn(name, ".") + 1) == 0;
    bool same_folder =
        name - path == other_name - other && strncmp(path, other, (size_t)(name - path)) == 0;
    return folders * 16 + (size_t)same_stem * 8 + (size_t)(language == other_language) * 4 +
           same_folder;
}

Command database_command(Arena *arena, const DatabaseEntry *entry)
{
    return (Command){.directory = entry->directory,
                     .file = entry->file,
                     .arguments = entry->line
                                      ? split_command(arena, entry->line, strlen(entry->line))
                                      : entry->arguments,
                     .is_listed = true};
}

bool database_lists(const Database *database, const char *real_path)
{
    return database && map_get(&database->by_file, real_path);
}

static const DatabaseEntry *nearest_entry(const Database *database, const char *real_path)
{
    const DatabaseEntry *nearest = NULL;
    size_t best = 0;
    EACH (entry, database->entries) {
        size_t score = closeness(real_path, entry->real_file);
        nearest = score > best ? entry : nearest;
        best = score > best ? score : best;
    }
    return nearest;
}

Commands database_commands(Arena *arena, const Database *database, const char *path)
{
    Commands commands = {0};
    const char *real = path_real(arena, path);
    const Indexes *indexes = database ? map_get(&database->by_file, real) : NULL;
    if (indexes) {
        EACH (index, *indexes)
            PUSH(arena, commands, database_command(arena, &database->entries.items[*index]));
        return commands;
    }
    const DatabaseEntry *nearest = database ? nearest_entry(database, real) : NULL;
    Command command = {.directory = path_parent(arena, database ? database->path : path),
                       .file = path};
    if (nearest) {
        command = database_command(arena, nearest);
        command.is_borrowed = true;
    } else if (database) {
        command.arguments = database->flags_for_all;
    }
    PUSH(arena, commands, command);
    return commands;
}
