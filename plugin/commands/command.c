#include "commands/command.h"

#include <ctype.h>
#include <string.h>

#include "support/file.h"
#include "support/path.h"

enum { DEEPEST_RESPONSE_FILE = 16, MOST_RESPONSE_FILES = 1024, MOST_ARGUMENTS = 1000000 };

static Strings split(Arena *arena, const char *text, size_t size, bool is_shell)
{
    Strings words = {0};
    char *word = arena_alloc(arena, size + 1), *next = word, quote = '\0';
    bool is_started = false;
    for (size_t i = 0; i <= size; i++) {
        if (i == size || (!quote && isspace((unsigned char)text[i]))) {
            if (is_started) {
                PUSH(arena, words, word);
                word = ++next;
            }
            is_started = false;
            continue;
        }
        char c = text[i];
        is_started = true;
        if (c == '\\' && i + 1 < size &&
            (!is_shell || !quote || (quote == '"' && strchr("\"\\$`", text[i + 1]))))
            *next++ = text[++i];
        else if (quote ? c == quote : c == '"' || c == '\'')
            quote = (char)(quote ? '\0' : c);
        else
            *next++ = c;
    }
    return words;
}

Strings split_command(Arena *arena, const char *text, size_t size)
{
    return split(arena, text, size, true);
}

Strings split_response_file(Arena *arena, const char *text, size_t size)
{
    size_t bom = bom_size(text, size);
    return split(arena, text + bom, size - bom, false);
}

typedef struct {
    Arena *arena;
    const char *directory;
    size_t files, bytes;
    Strings expanded;
} Expansion;

static const char *expand(Expansion *expansion, const Strings *arguments, int depth)
{
    Arena *arena = expansion->arena;
    EACH (argument, *arguments) {
        if (expansion->expanded.count > MOST_ARGUMENTS)
            return "its response files hold more than a million arguments";
        /* That is how nvcc names one, and how Clang names a file of the same form. */
        bool is_options_file = argument != &LAST(*arguments) &&
                               (equal(*argument, "--options-file") ||
                                (equal(*argument, "--config") && strchr(argument[1], '/')));
        if (**argument != '@' && !is_options_file) {
            PUSH(arena, expansion->expanded, *argument);
            continue;
        }
        const char *path =
            path_join(arena, expansion->directory, is_options_file ? *++argument : *argument + 1);
        /* CMake names such a map of C++ modules before the build has written it. */
        if (ends_with(path, ".modmap") && !file_exists(path))
            continue;
        if (depth >= DEEPEST_RESPONSE_FILE)
            return format_string(arena,
                                 "response file %s is nested deeper than the limit of %d levels",
                                 path, DEEPEST_RESPONSE_FILE);
        Contents contents = file_read_text(arena, path, MAX_SOURCE_SIZE);
        if (contents.problem)
            return format_string(arena, "response file %s: %s", path, contents.problem);
        expansion->bytes += contents.size;
        if (++expansion->files > MOST_RESPONSE_FILES || expansion->bytes > MAX_SOURCE_SIZE)
            return "its response files are past the limit of 1024 files or 64 MiB";
        Strings words = split_response_file(arena, contents.data, contents.size);
        const char *problem = expand(expansion, &words, depth + 1);
        if (problem)
            return problem;
    }
    return NULL;
}

const char *expand_response_files(Arena *arena, const char *directory, Strings *arguments)
{
    Expansion expansion = {.arena = arena, .directory = directory};
    const char *problem = expand(&expansion, arguments, 0);
    if (!problem)
        *arguments = expansion.expanded;
    return problem;
}

const char *compiler_word(const char *name)
{
    static const char *const WORDS[] = {"cc",      "gcc",      "clang", "c++", "g++",
                                        "clang++", "armclang", "icx",   "icpx"};
    for (const char *word = name; *word; word += *word == '-') {
        size_t size = strcspn(word, "-");
        const char *rest = word + size;
        bool ends_name =
            rest[strspn(rest, "-.0123456789")] == '\0' || is_one_of(rest, "-posix -win32");
        for (size_t i = 0; ends_name && i < COUNT(WORDS); i++) {
            if (strlen(WORDS[i]) == size && starts_with(word, WORDS[i]))
                return word;
        }
        word = rest;
    }
    return NULL;
}

size_t count_launchers(const Strings *arguments)
{
    /* A launcher may have arguments of its own, as in `cmake -E env A=1 gcc`. */
    const char *const *words = arguments->items;
    for (size_t i = 0; i < arguments->count && !language_of_file(words[i]); i++) {
        bool is_operand = i > 0 && (takes_value(words[i - 1]) ||
                                    equal(path_name(words[i - 1]), "check-op-params"));
        if (!is_operand && *words[i] != '-' && !strchr(words[i], '=') &&
            compiler_word(path_name(words[i])))
            return i;
    }

    size_t count = 0;
    while (count + 1 < arguments->count && !strchr("-@", words[count + 1][0])) {
        const char *name = path_name(words[count]);
        if (equal(name, "check-op-params") && count + 2 < arguments->count)
            count += 2;
        else if (is_cache(name))
            count++;
        else
            break;
    }
    return count;
}

bool is_cache(const char *name)
{
    return is_one_of(name, "ccache sccache distcc icecc buildcache");
}

/* From `gcc --help=separate`, GCC's manual and Clang's Options.td. */
bool takes_value(const char *flag)
{
    return *flag == '-' &&
           is_one_of(
               flag,
               "-o -x -D -U -I -L -l -T -B -F -A -e -u -z -G -MF -MT -MQ -MJ -include -imacros "
               "-include-pch -isystem -iquote -idirafter -iprefix -iwithprefix -iwithprefixbefore "
               "-isysroot -imultilib -imultiarch -iframework -ivfsoverlay -isystem-after "
               "-iwithsysroot -cxx-isystem -target -arch -framework -resource-dir -gcc-toolchain "
               "-working-directory -Xclang -Xpreprocessor -Xassembler -Xlinker -Xanalyzer "
               "-Xcompiler -Xarch_host -Xarch_device -mllvm -mthread-model -meabi "
               "-fdebug-compilation-dir -specs -wrapper -aux-info -dumpbase -dumpbase-ext -dumpdir "
               "-serialize-diagnostics -rpath -ccbin --param --config --serialize-diagnostics "
               "--output --language --sysroot --specs --std --stdlib --machine --assert --dump "
               "--dumpbase --dumpbase-ext --dumpdir --define-macro --undefine-macro --imacros "
               "--include --include-directory --include-directory-after --include-prefix "
               "--include-with-prefix --include-with-prefix-after --include-with-prefix-before "
               "--for-linker --for-assembler --library-directory --prefix --entry");
}
