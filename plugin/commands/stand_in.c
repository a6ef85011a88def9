#include "commands/stand_in.h"

#include <stdlib.h>

/* The sizes that matter most come first. */
static const char *const SIZE_MACROS[] = {"__SIZEOF_POINTER__", "__SIZEOF_INT__", "__SIZEOF_LONG__",
                                          "__SIZEOF_DOUBLE__", "__SIZEOF_LONG_DOUBLE__"};
enum { SIZES_THAT_MUST_MATCH = 4 };

static const struct {
    const char *triple;
    long sizes[COUNT(SIZE_MACROS)];
    bool is_big_endian;
} STAND_INS[] = {
    {"arm-none-eabi", {4, 4, 4, 8, 8}, false},
    {"armeb-none-eabi", {4, 4, 4, 8, 8}, true},
    {"riscv32-none-elf", {4, 4, 4, 8, 16}, false},
    {"powerpc-none-elf", {4, 4, 4, 8, 16}, true},
    {"riscv64-none-elf", {8, 4, 8, 8, 16}, false},
    {"aarch64_be-none-elf", {8, 4, 8, 8, 16}, true},
    {"msp430-none-elf", {2, 2, 4, 8, 8}, false},
    {"avr-none-elf", {2, 2, 4, 4, 4}, false},
    {"x86_64-w64-mingw32", {8, 4, 4, 8, 16}, false},
};

static long size_of(const DriverFacts *facts, const char *macro)
{
    const char *value = map_get(&facts->macro_values, macro);
    return value ? strtol(value, NULL, 10) : 0;
}

Strings stand_in_flags(Arena *arena, const DriverFacts *facts)
{
    bool is_big_endian =
        equal(map_get(&facts->macro_values, "__BYTE_ORDER__"), "__ORDER_BIG_ENDIAN__");
    const char *triple = NULL;
    size_t best = 0;
    for (size_t i = 0; i < COUNT(STAND_INS); i++) {
        size_t same = 0;
        while (same < COUNT(SIZE_MACROS) &&
               STAND_INS[i].sizes[same] == size_of(facts, SIZE_MACROS[same]))
            same++;
        size_t score = 2 * same + (STAND_INS[i].is_big_endian == is_big_endian);
        if (same >= SIZES_THAT_MUST_MATCH && score > best) {
            triple = STAND_INS[i].triple;
            best = score;
        }
    }
    Strings flags = {0};
    if (triple)
        add_words(arena, &flags, format_string(arena, "--target=%s", triple),
                  map_get(&facts->macro_values, "__CHAR_UNSIGNED__") ? "-funsigned-char"
                                                                     : "-fsigned-char",
                  size_of(facts, "__SIZEOF_WCHAR_T__") == 2 ? "-fshort-wchar" : NULL, NULL);
    return flags;
}

/* These say what the parser can do, and the parser is Clang. */
static bool describes_parser(const char *name)
{
    return starts_with(name, "__STDC") || starts_with(name, "__cpp_") ||
           starts_with(name, "__has_") || equal(name, "__cplusplus");
}

Strings stand_in_macros(Arena *arena, const DriverFacts *facts)
{
    Strings flags = {0};
    PUSH(arena, flags, "-undef");
    EACH (macro, facts->macros) {
        if (!describes_parser(macro->name))
            PUSH(arena, flags, format_string(arena, "-D%s=%s", macro->name, macro->value));
    }
    return flags;
}
