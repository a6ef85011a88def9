#include "commands/flags.h"

#include <fnmatch.h>
#include <string.h>

#include "commands/driver.h"
#include "support/file.h"
#include "support/path.h"

typedef enum {
    USE_MACRO,  /* -D or -U */
    USE_FORCED, /* a file to include first */
    USE_FOLDER, /* a path from the command's directory */
    USE_VALUE,  /* any other value */
    USE_SYSROOT,
    USE_TRIPLE,
    USE_LANGUAGE
} Use;

/* Flags whose value is joined or separate. A longer name comes before its prefix. */
static const struct {
    const char *name;
    Use use;
} VALUED[] = {
    {"-D", USE_MACRO},           {"-U", USE_MACRO},
    {"-include", USE_FORCED},    {"-imacros", USE_FORCED},
    {"-I", USE_FOLDER},          {"-isystem", USE_FOLDER},
    {"-iquote", USE_FOLDER},     {"-idirafter", USE_FOLDER},
    {"-iprefix", USE_VALUE},     {"-iwithprefixbefore", USE_VALUE},
    {"-iwithprefix", USE_VALUE}, {"-isysroot", USE_SYSROOT},
    {"--sysroot=", USE_SYSROOT}, {"--sysroot", USE_SYSROOT},
    {"--target=", USE_TRIPLE},   {"-target", USE_TRIPLE},
    {"--include", USE_FORCED},   {"-x", USE_LANGUAGE},
};

/* Globs of one-word flags that Clang may or may not accept. */
static const char *const DIALECT[] = {"-m*",
                                      "-std=*",
                                      "--std=*",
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
    const char *directory, *language;
    Strings dialect;
    Flags flags;
} Sorter;

static bool is_dialect(const char *flag)
{
    for (size_t i = 0; i < COUNT(DIALECT); i++) {
        if (fnmatch(DIALECT[i], flag, 0) == 0)
            return !equal(flag, "-mllvm") && !starts_with(flag, "-mllvm=") &&
                   !starts_with(flag, "-module");
    }
    /* A specs file can name programs, so only the compiler's own are passed on. */
    if (starts_with(flag, "--specs=") || starts_with(flag, "-specs="))
        return !strchr(flag, '/');
    return starts_with(flag, "-f") &&
           is_one_of(flag + (starts_with(flag, "-fno-") ? 5 : 2), FEATURES);
}

static void add_pair(Arena *arena, Strings *flags, const char *name, const char *value)
{
    PUSH(arena, *flags, name);
    PUSH(arena, *flags, value);
}

static void sort_valued(Sorter *sorter, const char *name, Use use, const char *value)
{
    Arena *arena = sorter->arena;
    Flags *flags = &sorter->flags;
    const char *path =
        use == USE_MACRO || *value == '=' ? value : path_join(arena, sorter->directory, value);
    switch (use) {
    case USE_MACRO:
        if (equal(value, "COP_AUTO_INJECT") || starts_with(value, "COP_AUTO_INJECT="))
            flags->is_auto_injected = equal(name, "-D");
        add_pair(arena, &flags->prelude, name, value);
        break;
    case USE_FORCED:
        /* Without -Xclang, Clang would try to load GCC's precompiled form of the file. */
        add_pair(arena, &flags->prelude, "-Xclang", name + starts_with(name, "--"));
        add_pair(arena, &flags->prelude, "-Xclang", file_exists(path) ? path : value);
        break;
    case USE_FOLDER: add_pair(arena, &flags->general, name, path); break;
    case USE_VALUE: add_pair(arena, &flags->general, name, value); break;
    case USE_SYSROOT:
        PUSH(arena, sorter->dialect, format_string(arena, "--sysroot=%s", path));
        break;
    case USE_TRIPLE:
        PUSH(arena, sorter->dialect, format_string(arena, "--target=%s", value));
        break;
    case USE_LANGUAGE: sorter->language = equal(value, "none") ? sorter->language : value; break;
    }
}

static void sort_flag(Sorter *sorter, const char *flag, const char *value)
{
    for (size_t i = 0; i < COUNT(VALUED); i++) {
        const char *name = VALUED[i].name;
        if (value ? equal(flag, name)
                  : starts_with(flag, name) && flag[strlen(name)] && flag[strlen(name)] != '-') {
            sort_valued(sorter, name, VALUED[i].use, value ? value : flag + strlen(name));
            return;
        }
    }
    if (!value && is_dialect(flag))
        PUSH(sorter->arena, sorter->dialect, flag);
}

/* The short flag for a long one with its value, or NULL. */
static const char *long_form(const char *flag)
{
    static const char *const FORMS[][2] = {{"--include-directory=", "-I"},
                                           {"--include=", "-include"},
                                           {"--define-macro=", "-D"},
                                           {"--undefine-macro=", "-U"},
                                           {"--imacros=", "-imacros"}};
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        if (starts_with(flag, FORMS[i][0]))
            return FORMS[i][1];
    }
    return NULL;
}

/* Opens -Wp,a,b and -Xclang a, and drops what the config removes. */
static Strings unwrapped(Arena *arena, const Strings *arguments, size_t first, const Config *config)
{
    Strings words = {0};
    for (size_t i = first; i < arguments->count; i++) {
        const char *flag = arguments->items[i];
        bool has_value = takes_value(flag) && i + 1 < arguments->count, is_removed = false;
        const char *joined =
            has_value ? format_string(arena, "%s%s", flag, arguments->items[i + 1]) : flag;
        for (size_t k = 0; config && k < config->removed_flags.count; k++) {
            const char *glob = config->removed_flags.items[k];
            is_removed = is_removed || fnmatch(glob, flag, 0) == 0 || fnmatch(glob, joined, 0) == 0;
        }
        if (is_removed) {
            i += has_value;
        } else if (long_form(flag)) {
            PUSH(arena, words, long_form(flag));
            PUSH(arena, words, strchr(flag, '=') + 1);
        } else if (starts_with(flag, "-Wp,")) {
            for (const char *rest = flag + 3; *rest; rest += 1 + strcspn(rest + 1, ","))
                PUSH(arena, words, copy_bytes(arena, rest + 1, strcspn(rest + 1, ",")));
        } else {
            if (!is_one_of(flag, "-Xclang -Xpreprocessor"))
                PUSH(arena, words, flag);
            if (has_value)
                PUSH(arena, words, arguments->items[++i]);
        }
    }
    return words;
}

static void sort_flags(Sorter *sorter, const Strings *words)
{
    bool has_plugin = false, only_lints = false;
    for (size_t i = 0; i < words->count; i++) {
        const char *flag = words->items[i];
        has_plugin =
            has_plugin || (starts_with(flag, "-fplugin=") && ends_with(flag, "CheckOpParams.so"));
        only_lints = only_lints || equal(flag, "-fplugin-arg-check_op_params-no-inject");
        sort_flag(sorter, flag,
                  takes_value(flag) && i + 1 < words->count ? words->items[++i] : NULL);
    }
    sorter->flags.is_auto_injected = sorter->flags.is_auto_injected || (has_plugin && !only_lints);
}

/* Returns the compiler. */
static const char *sort_command(Sorter *sorter, const Command *command, const Config *config)
{
    Strings arguments = command->arguments;
    sorter->flags.problem = expand_response_files(sorter->arena, command->directory, &arguments);
    size_t launchers = count_launchers(&arguments);
    for (size_t i = 0; i < launchers; i++)
        sorter->flags.is_auto_injected |= equal(path_name(arguments.items[i]), "check-op-params");
    Strings words = unwrapped(sorter->arena, &arguments, launchers + 1, config);
    sort_flags(sorter, &words);
    return launchers < arguments.count ? arguments.items[launchers] : "cc";
}

static const char *language_for(const Sorter *sorter, const Command *command, const char *compiler,
                                const char *path)
{
    const char *own = language_of_file(path);
    if (command->is_borrowed && own)
        return own;
    if (is_header(path) && !equal(path_extension(path), "h"))
        return "c++";
    if (sorter->language)
        return language_named(sorter->language);
    own = strstr(path_name(compiler), "++") ? "c++" : language_of_file(command->file);
    EACH (flag, sorter->dialect)
        own = !own && strstr(*flag, "std=") && strstr(*flag, "++") ? "c++" : own;
    return own ? own : "c";
}

static void add_common(Sorter *sorter, const char *language)
{
    /* Warnings that Clang makes errors, such as an implicit declaration, are only warnings to GCC.
     */
    static const char *const COMMON[] = {
        "-resource-dir",   COP_CLANG_RESOURCE_DIR, "-w",          "-Wno-everything",
        "-ferror-limit=0", "-fno-spell-checking",  "-fno-modules"};
    sorter->flags.is_cxx = equal(language, "c++");
    EACH (flag, sorter->flags.target->flags)
        PUSH(sorter->arena, sorter->flags.general, *flag);
    for (size_t i = 0; i < COUNT(COMMON); i++)
        PUSH(sorter->arena, sorter->flags.general, COMMON[i]);
}

Flags flags_for(Arena *arena, Toolchain *toolchain, const Command *command, const Config *config,
                const char *path)
{
    Sorter sorter = {.arena = arena, .directory = command->directory};
    const char *compiler = sort_command(&sorter, command, config);
    if (config->path) {
        Strings added = unwrapped(arena, &config->added_flags, 0, NULL);
        sorter.directory = path_parent(arena, config->path);
        sort_flags(&sorter, &added);
    }
    const char *language = language_for(&sorter, command, compiler, path);
    sorter.flags.is_borrowed = command->is_borrowed;
    sorter.flags.is_other_language = !language;
    if (!language || sorter.flags.problem)
        return sorter.flags;

    /* `cc` only stands in where no compiler is named, and knows no other target. */
    EACH (flag, sorter.dialect)
        compiler = equal(compiler, "cc") && starts_with(*flag, "--target=") ? NULL : compiler;
    sorter.flags.target =
        toolchain_target(toolchain, compiler, command->directory, language, &sorter.dialect);
    add_common(&sorter, language);
    EACH (macro, sorter.flags.target->macros)
        PUSH(arena, sorter.flags.prelude, *macro);
    if (toolchain->own_include)
        add_pair(arena, &sorter.flags.general, "-idirafter", toolchain->own_include);
    add_pair(arena, &sorter.flags.prelude, "-DCOP_READER_=", "-DCOP_READER_MUTES_=");
    return sorter.flags;
}

Flags flags_for_preprocessed(Arena *arena, Toolchain *toolchain, const Command *command,
                             const char *language)
{
    static const char *const GCC_TYPES[] = {"-undef",
                                            "-D_Float32=float",
                                            "-D_Float32x=double",
                                            "-D_Float64=double",
                                            "-D_Float64x=long double",
                                            "-D_Float128=long double"};
    Sorter sorter = {.arena = arena, .directory = command->directory};
    const char *compiler = sort_command(&sorter, command, NULL),
               *triple = target_in_name(arena, compiler);
    Strings dialect = {0};
    if (triple)
        PUSH(arena, dialect, format_string(arena, "--target=%s", triple));
    EACH (flag, sorter.dialect) {
        if (!starts_with(*flag, "-O") && !starts_with(*flag, "-fopenmp"))
            PUSH(arena, dialect, *flag);
    }
    sorter.flags = (Flags){
        .target = toolchain_target(toolchain, NULL, command->directory, language, &dialect)};
    add_common(&sorter, language);
    for (size_t i = 0; i < COUNT(GCC_TYPES); i++)
        PUSH(arena, sorter.flags.prelude, GCC_TYPES[i]);
    return sorter.flags;
}

const char *flags_key(Arena *arena, const Flags *flags)
{
    return format_string(arena, "%s\n\n%s", join_strings(arena, &flags->general, "\n"),
                         join_strings(arena, &flags->prelude, "\n"));
}
