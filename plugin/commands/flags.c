#include "commands/flags.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "commands/driver.h"
#include "commands/options.h"
#include "support/file.h"
#include "support/path.h"

/* Globs of one-word flags that Clang may or may not accept. */
static const char *const DIALECT[] = {"-m*",
                                      "-std=*",
                                      "-specs=*",
                                      "--target=*",
                                      "-nostdlibinc",
                                      "-fsanitize=*",
                                      "-stdlib=*",
                                      "-ansi",
                                      "-pthread",
                                      "-trigraphs",
                                      "-undef",
                                      "-nostdinc",
                                      "-nostdinc++",
                                      "-O",
                                      "-O[0-3sgz]",
                                      "-Ofast",
                                      "--gcc-toolchain=*",
                                      "-fgnuc-version=*",
                                      "-fbracket-depth=*",
                                      "-fpack-struct*",
                                      "-fstack-protector*",
                                      "-fcf-protection*",
                                      "-fopenmp",
                                      "-fopenmp=*",
                                      "-fopenmp-simd",
                                      "-flax-vector-conversions*",
                                      "-fno-builtin*"};

/* The same for -fNAME and -fno-NAME. */
#define FEATURES                                                                                   \
    "signed-char unsigned-char short-enums short-wchar ms-extensions ms-compatibility declspec "   \
    "freestanding hosted PIC pic PIE pie fast-math finite-math-only math-errno exceptions rtti "   \
    "blocks gnu89-inline gnu-keywords asm dollars-in-identifiers char8_t operator-names "          \
    "coroutines enable-matrix fixed-point"

typedef struct {
    Arena *arena;
    const Toolchain *toolchain;
    const char *directory; /* that relative paths start from */
    const char *prefix;    /* the latest -iprefix */
    const char *language;  /* the -x in force, or NULL */
    bool has_passed_source, has_plugin, plugin_only_lints;
    Strings dialect, modules;
    Flags flags;
} Sorter;

static bool is_dialect(const char *flag)
{
    for (size_t i = 0; i < COUNT(DIALECT); i++) {
        if (fnmatch(DIALECT[i], flag, 0) == 0)
            return !starts_with(flag, "-mllvm") && !starts_with(flag, "-module");
    }
    return starts_with(flag, "-f") &&
           is_one_of(flag + strlen(starts_with(flag, "-fno-") ? "-fno-" : "-f"), FEATURES);
}

/* Builds mark their own headers as system ones too, to be spared their warnings. */
static void note_system_folder(Sorter *sorter, const char *folder)
{
    const Strings *roots = &sorter->toolchain->project_roots;
    const char *real = roots->count > 0 ? path_real(sorter->arena, folder) : folder;
    EACH (root, *roots) {
        if (path_is_within(*root, real))
            PUSH(sorter->arena, sorter->flags.own_system_folders, real);
        else if (path_is_within(real, *root))
            PUSH(sorter->arena, sorter->flags.own_system_folders, *root);
    }
}

static void sort_folder(Sorter *sorter, const char *name, const char *value)
{
    Arena *arena = sorter->arena;
    bool is_in_sysroot = *value == '=' || starts_with(value, "$SYSROOT");
    const char *folder = is_in_sysroot ? value : path_join(arena, sorter->directory, value);
    add_words(arena, &sorter->flags.general, name, folder, NULL);
    add_words(arena, &sorter->flags.portable, name, folder, NULL);
    PUSH(arena, sorter->flags.include_folders, folder);
    if (!is_in_sysroot && !is_one_of(name, "-I -iquote"))
        note_system_folder(sorter, folder);
}

static void sort_valued(Sorter *sorter, const char *name, const char *value)
{
    Arena *arena = sorter->arena;
    Flags *flags = &sorter->flags;
    if (is_one_of(name, "-D -U")) {
        if (equal(value, "COP_AUTO_INJECT") || starts_with(value, "COP_AUTO_INJECT="))
            flags->is_auto_injected = equal(name, "-D");
        add_words(arena, &flags->prelude, name, value, NULL);
    } else if (is_one_of(name, "-include -imacros")) {
        /* Without -Xclang, Clang would try to load GCC's precompiled form of the file. */
        const char *path = path_join(arena, sorter->directory, value);
        add_words(arena, &flags->prelude, "-Xclang", name, "-Xclang",
                  file_exists(path) ? path : value, NULL);
    } else if (is_one_of(name, "-I -isystem -cxx-isystem -iquote -idirafter")) {
        sort_folder(sorter, name, value);
    } else if (is_one_of(name, "-iwithprefix -iwithprefixbefore")) {
        sort_folder(sorter, equal(name, "-iwithprefix") ? "-idirafter" : "-I",
                    format_string(arena, "%s%s", sorter->prefix, value));
    } else if (equal(name, "-iprefix")) {
        sorter->prefix = value;
    } else if (equal(name, "-isysroot")) {
        PUSH(arena, sorter->dialect,
             format_string(arena, "--sysroot=%s", path_join(arena, sorter->directory, value)));
    } else if (equal(name, "-x") && !sorter->has_passed_source) {
        sorter->language = equal(value, "none") ? NULL : value;
    }
}

static void sort_word(Sorter *sorter, const char *flag)
{
    sorter->has_plugin |= starts_with(flag, "-fplugin=") && ends_with(flag, "CheckOpParams.so");
    sorter->plugin_only_lints |= equal(flag, "-fplugin-arg-check_op_params-no-inject");

    if (starts_with(flag, "-fmodule-file=") || starts_with(flag, "-fprebuilt-module-path=")) {
        const char *path = strrchr(flag, '=') + 1;
        PUSH(sorter->arena, sorter->modules,
             format_string(sorter->arena, "%.*s%s", (int)(path - flag), flag,
                           path_join(sorter->arena, sorter->directory, path)));
    }

    /* The compiler is asked in another folder, and finds its own specs by their bare names. */
    if (starts_with(flag, "-specs=")) {
        const char *path = path_join(sorter->arena, sorter->directory, flag + strlen("-specs="));
        if (strchr(flag, '/') || file_exists(path))
            flag = format_string(sorter->arena, "-specs=%s", path);
    }
    if (is_dialect(flag))
        PUSH(sorter->arena, sorter->dialect, flag);
}

/* An -x applies to the sources after it. `source` may be NULL. */
static void sort_options(Sorter *sorter, const CompilerOptions *options, const char *source)
{
    sorter->has_passed_source = false;
    EACH (option, *options) {
        if (!option->name)
            sorter->has_passed_source |=
                equal(path_join(sorter->arena, sorter->directory, option->value), source);
        else if (option->value)
            sort_valued(sorter, option->name, option->value);
        else
            sort_word(sorter, option->name);
    }
}

/* Returns the compiler. */
static const char *sort_command(Sorter *sorter, const Command *command, const Strings *removed)
{
    Arena *arena = sorter->arena;
    Strings words = command->arguments, added = command->added;
    const char *problem = expand_response_files(arena, command->directory, &words);
    sorter->flags.problem =
        problem ? problem : expand_response_files(arena, command->directory, &added);
    if (words.count == 0)
        PUSH(arena, words, "cc");

    size_t launchers = count_launchers(&words);
    for (size_t i = 0; i < launchers; i++)
        sorter->flags.is_auto_injected |= equal(path_name(words.items[i]), "check-op-params");
    CompilerOptions options = read_compiler_options(arena, words.items + launchers + 1,
                                                    words.count - launchers - 1, removed);
    sort_options(sorter, &options, command->file);
    options = read_compiler_options(arena, added.items, added.count, removed);
    sort_options(sorter, &options, NULL);
    return words.items[launchers];
}

static const Language *language_for(const Sorter *sorter, const Command *command,
                                    const char *compiler, const char *path)
{
    const Language *own = language_of_file(path), *listed = language_of_file(command->file);
    if (command->is_borrowed && own)
        return own;
    if (is_header(path) && !equal(path_extension(path), "h"))
        return equal(path_extension(path), "cuh") ? language_named("cuda") : LANGUAGE_CXX;
    if (sorter->language)
        return language_named(sorter->language);
    if (command->is_listed && !listed && !is_header(command->file))
        return NULL;

    bool is_cxx = strstr(path_name(compiler), "++") != NULL;
    EACH (flag, sorter->dialect)
        is_cxx = is_cxx || (!listed && starts_with(*flag, "-std=") && strstr(*flag, "++"));
    if (listed && listed != LANGUAGE_C)
        return listed;
    return is_cxx ? LANGUAGE_CXX : LANGUAGE_C;
}

static void add_common(Sorter *sorter)
{
    /* Warnings that Clang makes errors, such as an implicit declaration, are only warnings to GCC.
     */
    Flags *flags = &sorter->flags;
    add_all(sorter->arena, &flags->general, &flags->target->flags);
    add_all(sorter->arena, &flags->general, &sorter->modules);
    add_words(sorter->arena, &flags->general, "-resource-dir", COP_CLANG_RESOURCE_DIR, "-w",
              "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking", "-fno-modules", NULL);

    /* Clang allows no marker beside this attribute, which changes no finding. */
    add_words(sorter->arena, &flags->prelude, "-Dtarget_clones(...)=used",
              "-D__target_clones__(...)=used", "-D" EXPORT_STAND_IN "=extern \"C++\"", NULL);
    if (flags->language->is_dialect)
        add_words(sorter->arena, &flags->prelude, "-D__global__=", "-D__device__=", "-D__host__=",
                  "-D__shared__=", "-D__constant__=", NULL);
}

static void note_variable(Sorter *sorter, const char *name)
{
    const char *value = getenv(name);
    Strings folders = split_at(sorter->arena, value ? value : "", ':');
    EACH (folder, folders) {
        PUSH(sorter->arena, sorter->flags.include_folders, path_absolute(sorter->arena, *folder));
        note_system_folder(sorter, *folder);
    }
}

Flags flags_for(Arena *arena, Toolchain *toolchain, const Command *command, const Config *config,
                const char *path)
{
    Sorter sorter = {
        .arena = arena, .toolchain = toolchain, .directory = command->directory, .prefix = ""};
    Flags *flags = &sorter.flags;
    const char *compiler = sort_command(&sorter, command, &config->removed_flags);
    if (config->path) {
        CompilerOptions added = read_compiler_options(arena, config->added_flags.items,
                                                      config->added_flags.count, &(Strings){0});
        sorter.directory = path_parent(arena, config->path);
        sort_options(&sorter, &added, NULL);
    }
    flags->is_auto_injected |= sorter.has_plugin && !sorter.plugin_only_lints;
    flags->is_borrowed = command->is_borrowed;
    flags->language = language_for(&sorter, command, compiler, path);
    if (!flags->language || flags->problem)
        return *flags;

    /* Clang reads these variables by itself. */
    note_variable(&sorter, "CPATH");
    note_variable(&sorter, flags->language->is_cxx ? "CPLUS_INCLUDE_PATH" : "C_INCLUDE_PATH");

    /* `cc` only stands in where no compiler is named, and knows no other target. */
    EACH (flag, sorter.dialect)
        compiler = equal(compiler, "cc") && starts_with(*flag, "--target=") ? NULL : compiler;
    flags->target =
        toolchain_target(toolchain, compiler, command->directory, flags->language, &sorter.dialect);
    flags->problem = flags->target->problem;

    /* The user's -D and -U have the last word. */
    add_all(arena, &flags->portable, &flags->prelude);
    Strings prelude = {0};
    add_all(arena, &prelude, &flags->target->macros);
    add_all(arena, &prelude, &flags->prelude);
    flags->prelude = prelude;
    add_common(&sorter);
    add_words(arena, &flags->general, "-idirafter", toolchain->own_include, NULL);
    add_words(arena, &flags->prelude, "-DCOP_READER_=", "-DCOP_READER_MUTES_=", NULL);
    return *flags;
}

Flags flags_for_preprocessed(Arena *arena, Toolchain *toolchain, const Command *command,
                             const char *triple, const Language *language)
{
    Sorter sorter = {
        .arena = arena, .toolchain = toolchain, .directory = command->directory, .prefix = ""};
    sort_command(&sorter, command, &(Strings){0});
    Strings dialect = {0};
    PUSH(arena, dialect, format_string(arena, "--target=%s", triple));
    EACH (flag, sorter.dialect) {
        if (!starts_with(*flag, "-O") && !starts_with(*flag, "-fopenmp"))
            PUSH(arena, dialect, *flag);
    }
    /* With no headers to find, Clang need not search the disk for a GCC. */
    PUSH(arena, dialect, "--gcc-toolchain=/dev/null");
    sorter.flags = (Flags){
        .language = language,
        .target = toolchain_target(toolchain, NULL, command->directory, language, &dialect)};
    add_common(&sorter);
    add_words(arena, &sorter.flags.prelude, "-undef", "-D_Float32=float", "-D_Float32x=double",
              "-D_Float64=double", "-D_Float64x=long double", "-D_Float128=long double", NULL);
    return sorter.flags;
}

const char *flags_key(Arena *arena, const Flags *flags)
{
    return format_string(arena, "%d%s\n\n%s", flags->is_auto_injected,
                         join_strings(arena, &flags->general, "\n"),
                         join_strings(arena, &flags->prelude, "\n"));
}
