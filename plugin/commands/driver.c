#include "commands/driver.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"
#include "support/file.h"
#include "support/path.h"
#include "support/process.h"

const char *target_in_name(Arena *arena, const char *compiler)
{
    const char *name = path_name(compiler), *word = compiler_word(name);
    return word && word > name ? copy_bytes(arena, name, (size_t)(word - name) - 1) : NULL;
}

static bool is_path_folder(Arena *arena, const char *folder)
{
    const char *real = path_real(arena, folder);
    Strings folders = path_folders(arena);
    EACH (each, folders) {
        if (equal(real, path_real(arena, *each)))
            return true;
    }
    return false;
}

static const char *path_of_compiler(Arena *arena, const char *compiler, const char *directory)
{
    const char *path = strchr(compiler, '/') ? path_join(arena, directory, compiler)
                                             : find_in_path(arena, compiler);
    return equal(path, "/") ? NULL : path;
}

const char *allowed_compiler(Arena *arena, const char *compiler, const char *directory,
                             const Strings *globs)
{
    const char *path = path_of_compiler(arena, compiler, directory);
    EACH (glob, *globs) {
        if (path && path_matches(arena, *glob, path))
            return path;
    }
    return NULL;
}

const char *trusted_compiler(Arena *arena, const char *compiler, const char *directory,
                             const Strings *globs)
{
    const char *path = path_of_compiler(arena, compiler, directory);
    if (path && compiler_word(path_name(path)) && is_path_folder(arena, path_parent(arena, path)))
        return path;
    return allowed_compiler(arena, compiler, directory, globs);
}

static const char *line_after(Arena *arena, const char *text, const char *start)
{
    const char *found = strstr(text, start);
    if (!found)
        return NULL;
    found += strlen(start);
    return copy_bytes(arena, found, strcspn(found, "\n"));
}

static bool holds(Arena *arena, const char *folder, const char *header)
{
    return file_exists(path_join(arena, folder, header));
}

/* Clang's own headers take the place of the compiler's in the order. GCC's own then come last, for
 * the few that Clang lacks, such as omp.h. Folders are told by what they hold, not by their names.
 */
static void read_folders(Arena *arena, const char *text, DriverFacts *facts)
{
    const char *line = strstr(text, "#include <...> search starts here:\n");
    if (!line)
        return;
    /* Clang then need not search the disk for a GCC, as it would for each file. */
    add_words(arena, &facts->flags, "-nostdlibinc", "--gcc-toolchain=/dev/null", NULL);
    bool is_after_own = false;
    for (line = strchr(line, '\n'); line && line[1] == ' '; line = strchr(line + 1, '\n')) {
        const char *folder = path_real(arena, copy_bytes(arena, line + 2, strcspn(line + 2, "\n")));
        if (!is_after_own && holds(arena, folder, "stdarg.h") && !holds(arena, folder, "stdio.h") &&
            holds(arena, folder, "float.h")) {
            is_after_own = true;
            facts->own_headers = holds(arena, folder, "__stddef_max_align_t.h") ? NULL : folder;
        } else if (!ends_with(folder, "/include-fixed")) {
            add_words(arena, &facts->flags, is_after_own ? "-idirafter" : "-isystem", folder, NULL);
        }
    }
    if (facts->own_headers)
        add_words(arena, &facts->flags, "-idirafter", facts->own_headers, NULL);
}

static void read_macros(Arena *arena, const char *text, DriverFacts *facts)
{
    Strings lines = split_at(arena, text, '\n');
    EACH (line, lines) {
        if (!starts_with(*line, "#define "))
            continue;
        const char *name = *line + strlen("#define ");
        size_t size = strcspn(name, " ");
        char *value = copy_string(arena, name + size + (name[size] == ' '));
        PUSH(arena, facts->macros, (Macro){copy_bytes(arena, name, size), value});
        map_put(arena, &facts->macro_values, LAST(facts->macros).name, value);
    }
}

DriverFacts query_driver(Arena *arena, const char *compiler, const Strings *flags)
{
    Strings arguments = {0};
    PUSH(arena, arguments, compiler);
    add_all(arena, &arguments, flags);
    add_words(arena, &arguments, "-E", "-dM", "-v", "-", NULL);

    /* In the root folder, it finds none of the project's specs or configuration files. The user's
     * own folders must not pass for the compiler's. */
    DriverFacts facts = {0};
    int macros = memory_file(), log = memory_file();
    ProcessOptions options = {
        .input = STREAM_NULL, .output = macros, .errors = log, .directory = "/"};
    add_question_variables(arena, &options.variables);
    add_words(arena, &options.variables, "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", NULL);
    pid_t child = macros < 0 || log < 0 ? -1 : process_start(arena, &arguments, options);
    if (child > 0 && process_wait(child) == 0) {
        const char *text = memory_file_text(arena, log).data;
        facts.target = line_after(arena, text, "\nTarget: ");
        read_folders(arena, text, &facts);
        read_macros(arena, memory_file_text(arena, macros).data, &facts);
    }
    if (macros >= 0)
        close(macros);
    if (log >= 0)
        close(log);
    return facts;
}
