/* Compile commands. */
#include <string.h>

#include "commands/command.h"
#include "commands/driver.h"
#include "commands/options.h"
#include "unit.h"

static Strings words_of(Arena *arena, const char *line)
{
    return split_command(arena, line, strlen(line));
}

static void quoting(void **state)
{
    const char *line = "a\\ b '' \"c\\\"d\\n\"'e\\f' -DX=\\\"y\\\"";
    Strings shell = words_of(*state, line),
            response = split_response_file(*state, line, strlen(line));
    assert_string_equal(join_strings(*state, &shell, "|"), "a b||c\"d\\ne\\f|-DX=\"y\"");
    assert_string_equal(join_strings(*state, &response, "|"), "a b||c\"dnef|-DX=\"y\"");
}

static void launchers(void **state)
{
    static const struct {
        const char *line;
        size_t count;
    } CASES[] = {{"gcc -c a.c", 0},
                 {"/usr/bin/ccache arm-none-eabi-gcc-12 a.c", 1},
                 {"bin/check-op-params cc ccache cc a.c", 3},
                 {"cmake -E env CC=/bin/cc clang a.c", 4},
                 {"ccache tcc a.c", 1},
                 {"tcc -o gcc a.c", 0}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Strings words = words_of(*state, CASES[i].line);
        assert_int_equal(count_launchers(&words), CASES[i].count);
    }
    assert_string_equal(target_in_name(*state, "/opt/riscv64-unknown-elf-g++"),
                        "riscv64-unknown-elf");
    assert_null(target_in_name(*state, "clang-19"));
    assert_null(trusted_compiler(*state, "rm", "/", &(Strings){0}));
}

static void options_get_one_spelling(void **state)
{
    Strings words =
        words_of(*state, "--std c99 -Wp,-DA,-MD,a.d --include-directory=i -Xclang -include "
                         "-Xclang f.h -isystemj --short-enums --machine=thumb -O2 a.c");
    Strings removed = words_of(*state, "-O*");
    CompilerOptions options = read_compiler_options(*state, words.items, words.count, &removed);
    Text text = {.arena = *state};
    EACH (option, options)
        text_format(&text, "%s(%s) ", option->name ? option->name : "",
                    option->value ? option->value : "");
    assert_string_equal(text.data, "-std=c99() -D(A) -MD() (a.d) -I(i) -include(f.h) -isystem(j) "
                                   "-fshort-enums() -mthumb() (a.c) ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(quoting), TEST(launchers),
                                       TEST(options_get_one_spelling)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
