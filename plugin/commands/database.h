/* compile_commands.json, and compile_flags.txt. */
#ifndef COMMANDS_DATABASE_H
#define COMMANDS_DATABASE_H

#include "commands/command.h"
#include "support/map.h"

typedef struct {
    const char *directory, *file, *real_file;
    const char *line; /* the whole command, or NULL if `arguments` has it */
    Strings arguments;
} DatabaseEntry;

typedef struct {
    const char *path;
    const char *problem; /* "path:line: cause" if it is broken */
    VEC(DatabaseEntry) entries;
    Map by_file;
    Strings flags_for_all; /* from compile_flags.txt */
} Database;

typedef VEC(Command) Commands;

/* Looks in the folder and those above it, and in the `build` of each. Returns NULL if there is no
 * database. Adds each path that it tries to `tried`, unless that is NULL. */
const char *database_find(Arena *arena, const char *folder, Strings *tried);

/* `path` is a database, or a folder that holds one. */
Database *database_load(Arena *arena, const char *path);

/* `database` may be NULL. */
bool database_lists(const Database *database, const char *real_path);

Command database_command(Arena *arena, const DatabaseEntry *entry);

/* Each way in which the file is built; else its nearest neighbour's, or else no flags at all.
 * `database` may be NULL, and `path` is absolute. */
Commands database_commands(Arena *arena, const Database *database, const char *path);

#endif
