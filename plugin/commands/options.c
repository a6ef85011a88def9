#include "commands/options.h"

#include <fnmatch.h>
#include <string.h>

#include "commands/command.h"

/* Options whose value may be joined to them. A longer name comes before its prefix. */
static const char *const JOINABLE[] = {
    "-D",           "-U",           "-I",      "-x",         "-include", "-imacros",
    "-isystem",     "-cxx-isystem", "-iquote", "-idirafter", "-iprefix", "-iwithprefixbefore",
    "-iwithprefix", "-isysroot"};

/* A short name that ends in = or is -m or -O takes its value in the same word. */
static const char *const LONG_NAMES[][2] = {{"--define-macro", "-D"},
                                            {"--undefine-macro", "-U"},
                                            {"--include", "-include"},
                                            {"--imacros", "-imacros"},
                                            {"--include-directory", "-I"},
                                            {"--include-directory-after", "-idirafter"},
                                            {"--include-prefix", "-iprefix"},
                                            {"--include-with-prefix", "-iwithprefix"},
                                            {"--include-with-prefix-after", "-iwithprefix"},
                                            {"--include-with-prefix-before", "-iwithprefixbefore"},
                                            {"--language", "-x"},
                                            {"--sysroot", "-isysroot"},
                                            {"--std", "-std="},
                                            {"--stdlib", "-stdlib="},
                                            {"--specs", "-specs="},
                                            {"-specs", "-specs="},
                                            {"--target", "--target="},
                                            {"-target", "--target="},
                                            {"--gcc-toolchain", "--gcc-toolchain="},
                                            {"--machine", "-m"},
                                            {"--optimize", "-O"},
                                            {"--ansi", "-ansi"},
                                            {"--trigraphs", "-trigraphs"},
                                            {"--no-standard-includes", "-nostdinc"}};

static CompilerOption with_short_name(Arena *arena, CompilerOption option)
{
    size_t size = strcspn(option.name, "=");
    const char *value = option.name[size] ? option.name + size + 1 : option.value;
    for (size_t i = 0; i < COUNT(LONG_NAMES); i++) {
        const char *name = LONG_NAMES[i][1];
        if (strlen(LONG_NAMES[i][0]) != size || strncmp(option.name, LONG_NAMES[i][0], size) != 0)
            continue;
        if (ends_with(name, "=") || is_one_of(name, "-m -O"))
            return (CompilerOption){format_string(arena, "%s%s", name, value ? value : ""), NULL};
        return (CompilerOption){name, value};
    }
    /* To GCC, any other --name is -fname. */
    if (starts_with(option.name, "--machine-"))
        option.name = format_string(arena, "-m%s", option.name + strlen("--machine-"));
    else if (starts_with(option.name, "--") && !option.value)
        option.name = format_string(arena, "-f%s", option.name + strlen("--"));
    return option;
}

static CompilerOption with_value_apart(CompilerOption option)
{
    for (size_t i = 0; !option.value && i < COUNT(JOINABLE); i++) {
        if (!starts_with(option.name, JOINABLE[i]))
            continue;
        const char *value = option.name + strlen(JOINABLE[i]);
        if (*value && *value != '-')
            return (CompilerOption){JOINABLE[i], value};
    }
    return option;
}

static bool is_removed(Arena *arena, const char *flag, const char *value, const Strings *removed)
{
    EACH (glob, *removed) {
        if (fnmatch(*glob, flag, 0) == 0 ||
            (value && fnmatch(*glob, format_string(arena, "%s%s", flag, value), 0) == 0))
            return true;
    }
    return false;
}

static Strings unwrapped(Arena *arena, const char *const *words, size_t count,
                         const Strings *removed)
{
    Strings plain = {0};
    for (size_t i = 0; i < count; i++) {
        const char *flag = words[i],
                   *value = takes_value(flag) && i + 1 < count ? words[++i] : NULL;
        if (is_removed(arena, flag, value, removed))
            continue;
        if (starts_with(flag, "-Wp,")) {
            Strings inner = split_at(arena, flag + strlen("-Wp,"), ',');
            add_all(arena, &plain, &inner);
        } else if (!is_one_of(flag, "-Xclang -Xpreprocessor")) {
            PUSH(arena, plain, flag);
        }
        if (value)
            PUSH(arena, plain, value);
    }
    return plain;
}

CompilerOptions read_compiler_options(Arena *arena, const char *const *words, size_t count,
                                      const Strings *removed)
{
    CompilerOptions options = {0};
    Strings plain = unwrapped(arena, words, count, removed);
    for (size_t i = 0; i < plain.count; i++) {
        CompilerOption option = {plain.items[i], NULL};
        if (*option.name != '-') {
            PUSH(arena, options, (CompilerOption){NULL, option.name});
            continue;
        }
        if (takes_value(option.name) && i + 1 < plain.count)
            option.value = plain.items[++i];
        PUSH(arena, options, with_value_apart(with_short_name(arena, option)));
    }
    return options;
}
