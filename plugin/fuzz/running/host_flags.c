/* What is left of a build's flags for a program that runs here, with sanitizers. */
#include <string.h>
#include <sys/utsname.h>

#include "fuzz/running/build.h"
#include "support/file.h"
#include "support/path.h"

/* These change what the source means, on any machine. */
static const char MEANINGFUL[] =
    "-x* -std=* -ansi -pthread -trigraphs -fbracket-depth=* -fpack-struct* -f*signed-char "
    "-f*short-enums -f*ms-extensions -f*declspec -f*exceptions -f*rtti -f*gnu89-inline "
    "-f*gnu-keywords -f*char8_t -f*operator-names -fcoroutines -fenable-matrix -f*lax-vector-*";

/* The sanitizers' runtime is built without these. */
static const char OTHER_ABIS[] = "-m16 -m32 -mx32 -mabi=* -mcmodel=* -mbig-endian -m*-float";

static bool is_for_this_processor(const Target *target)
{
    struct utsname machine;
    uname(&machine);
    EACH (flag, target->flags) {
        if (starts_with(*flag, "--target=") &&
            !starts_with(strchr(*flag, '=') + 1, machine.machine))
            return false;
    }
    return true;
}

HostSource host_source(Arena *arena, const char *path, const Flags *flags)
{
    Strings kept = {0}, meaningful = split_at(arena, MEANINGFUL, ' '),
            other_abis = split_at(arena, OTHER_ABIS, ' ');
    bool is_native = is_for_this_processor(flags->target);
    EACH (flag, flags->target->flags) {
        if (matches_any_glob(&meaningful, *flag) ||
            (is_native && starts_with(*flag, "-m") && !matches_any_glob(&other_abis, *flag)))
            PUSH(arena, kept, copy_string(arena, *flag));
    }
    EACH (flag, flags->portable)
        PUSH(arena, kept, copy_string(arena, *flag));
    PUSH(arena, kept, "-UCOP_OBSERVE");
    return (HostSource){copy_string(arena, path), kept,
                        is_native ? copy_string(arena, flags->target->gcc_headers) : NULL, false};
}

/* The linker runs in another folder. */
static const char *with_absolute_paths(Arena *arena, const char *flag)
{
    Strings words = split_at(arena, flag, ',');
    EACH (word, words) {
        if (starts_with(*word, "-L") && (*word)[strlen("-L")])
            *word = format_string(arena, "-L%s", path_absolute(arena, *word + strlen("-L")));
        else if (**word != '-' && file_exists(*word))
            *word = path_absolute(arena, *word);
    }
    return join_strings(arena, &words, ",");
}

Strings link_flags_in(Arena *arena, const Strings *flags)
{
    Strings kept = {0};
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (is_one_of(flag, "-l -L") && i + 1 < flags->count) {
            i++;
            flag = format_string(arena, "%s%s", flag, flags->items[i]);
        }
        if (starts_with(flag, "-L")) {
            const char *folder = path_absolute(arena, flag + strlen("-L"));
            add_words(arena, &kept, "-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder, NULL);
        } else if (starts_with(flag, "-l") || starts_with(flag, "-Wl,")) {
            PUSH(arena, kept, with_absolute_paths(arena, flag));
        }
    }
    return kept;
}
