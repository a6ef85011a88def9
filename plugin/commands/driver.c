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
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        size_t size = strcspn(folders, ":");
        if (*folders == '/' && equal(real, path_real(arena, copy_bytes(arena, folders, size))))
            return true;
        folders += size + (folders[size] == ':');
    }
    return false;
}

const char *trusted_compiler(Arena *arena, const char *compiler, const char *directory,
                             const Strings *globs)
{
    const char *path = strchr(compiler, '/') ? path_join(arena, directory, compiler)
                                             : find_in_path(arena, compiler);
    if (!path || equal(path, "/"))
        return NULL;
    EACH (glob, *globs) {
        if (path_matches(arena, *glob, path))
            return path;
    }
    return compiler_word(path_name(path)) && is_path_folder(arena, path_parent(arena, path)) ? path
                                                                                             : NULL;
}

static const char *line_after(Arena *arena, const char *text, const char *start)
{
    const char *found = strstr(text, start);
    if (!found)
        return NULL;
    found += strlen(start);
    return copy_bytes(arena, found, strcspn(found, "\n"));
}

static void add_folder(Arena *arena, Strings *flags, const char *flag, const char *folder)
{
    PUSH(arena, *flags, flag);
    PUSH(arena, *flags, folder);
}

/* Clang's own headers come first, then the library's. GCC's own come last, for the few that Clang
 * lacks, such as omp.h. The C++ library must come before them all. */
static void read_folders(Arena *arena, const char *text, DriverFacts *facts)
{
    const char *line = strstr(text, "#include <...> search starts here:\n");
    if (!line)
        return;
    /* Clang then need not search the disk for a GCC, as it would for each file. */
    PUSH(arena, facts->flags, "-nostdlibinc");
    PUSH(arena, facts->flags, "--gcc-toolchain=/dev/null");
    for (line = strchr(line, '\n'); line && line[1] == ' '; line = strchr(line + 1, '\n')) {
        const char *folder = path_real(arena, copy_bytes(arena, line + 2, strcspn(line + 2, "\n")));
        if (strstr(folder, "/c++/"))
            add_folder(arena, &facts->flags, "-isystem", folder);
        else if (strstr(folder, "/clang/") || ends_with(folder, "/include-fixed"))
            continue;
        else if (file_exists(path_join(arena, folder, "stdarg.h")) &&
                 !file_exists(path_join(arena, folder, "stdio.h")))
            facts->own_headers = folder;
        else
            add_folder(arena, &facts->flags, "-idirafter", folder);
    }
    if (facts->own_headers)
        add_folder(arena, &facts->flags, "-idirafter", facts->own_headers);
}

/* For bare metal, GCC makes int32_t a long and Clang an int; and GCC's stdint.h needs macros that
 * older Clangs lack. */
static void read_types(Arena *arena, const char *macros, DriverFacts *facts)
{
    static const char *const NAMES[] = {"__INT32_TYPE__", "__UINT32_TYPE__"};
    static const char *const SIZES[] = {"INT8",  "INT16",  "INT32",  "INT64",  "INTMAX",
                                        "UINT8", "UINT16", "UINT32", "UINT64", "UINTMAX"};
    for (size_t i = 0; i < COUNT(SIZES); i++) {
        const char *body =
            line_after(arena, macros, format_string(arena, "#define __%s_C(c) ", SIZES[i]));
        if (body)
            PUSH(arena, facts->macros, format_string(arena, "-D__%s_C(c)=%s", SIZES[i], body));
    }
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        const char *type = line_after(arena, macros, format_string(arena, "#define %s ", NAMES[i]));
        if (type && strstr(type, "long"))
            PUSH(arena, facts->macros, format_string(arena, "-D%s=%s", NAMES[i], type));
    }
}

DriverFacts query_driver(Arena *arena, const char *compiler, const Strings *flags)
{
    static const char *const QUESTION[] = {"-E", "-dM", "-v", "-"};
    Strings arguments = {0};
    PUSH(arena, arguments, compiler);
    EACH (flag, *flags)
        PUSH(arena, arguments, *flag);
    for (size_t i = 0; i < COUNT(QUESTION); i++)
        PUSH(arena, arguments, QUESTION[i]);

    /* In the root folder, it finds none of the project's specs or configuration files. */
    DriverFacts facts = {0};
    int macros = memory_file(), log = memory_file();
    pid_t child = macros < 0 || log < 0
                      ? -1
                      : process_start(arena, &arguments,
                                      (ProcessOptions){STREAM_NULL, macros, log, "/", true});
    if (child > 0 && process_wait(child) == 0) {
        const char *text = memory_file_text(arena, log).data;
        facts.target = line_after(arena, text, "\nTarget: ");
        read_folders(arena, text, &facts);
        read_types(arena, memory_file_text(arena, macros).data, &facts);
    }
    if (macros >= 0)
        close(macros);
    if (log >= 0)
        close(log);
    return facts;
}
