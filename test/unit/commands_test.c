/* Command lines, and the protocol's framing. */
#include <string.h>

#include "commands/command.h"
#include "commands/driver.h"
#include "commands/options.h"
#include "launcher/jobs.h"
#include "lsp/frame.h"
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

static void jobs_are_read_from_the_answer(void **state)
{
    CompilePlan plan = {.is_understood = true};
    read_jobs(*state,
              "Target: arm-none-eabi\n"
              "COLLECT_GCC_OPTIONS='-I' 'it'\\''s' '-o' '-I' '-c'\n"
              " /lib/cc1 -E -quiet @a.args -MD a.d -D \"X=\\\"\n\\\"\" a.c -Werror -o a.i\n"
              " /lib/cc1 -fpreprocessed a.i -quiet -o a.s\n"
              " /lib/cc1 -E -lang-asm b.S -o - |\n"
              " as -o a.o a.s\n",
              &(Strings){0}, &plan);
    assert_true(plan.is_understood && !plan.only_preprocesses);
    assert_int_equal(plan.jobs.count, 1);
    assert_true(plan.jobs.items->warnings_are_errors);
    assert_string_equal(join_strings(*state, &plan.jobs.items->command, "|"),
                        "/lib/cc1|-quiet|-I|it's|-D|X=\"\n\"|a.c|-Werror");
    assert_string_equal(join_strings(*state, &plan.results, "|"), "a.o");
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

static FrameKind frame_kind(const char *text)
{
    return frame_at(text, strlen(text)).kind;
}

static void frames(void **state)
{
    (void)state;
    assert_int_equal(frame_kind("Content-Type: a\r\ncontent-length: 2\r\n\r\n{}"), FRAME_MESSAGE);
    assert_int_equal(frame_kind("Content-Length: 2\r\n\r\n{"), FRAME_INCOMPLETE);
    assert_int_equal(frame_kind("Content-Length: 67108864\r\n\r\n"), FRAME_INCOMPLETE);
    assert_int_equal(frame_kind("Content-Length: 67108865\r\n\r\n"), FRAME_TOO_LARGE);
    assert_int_equal(frame_kind("Content-Length: 18446744073709551618\r\n\r\n{}"), FRAME_TOO_LARGE);
    assert_int_equal(frame_kind("Content-Length: -2\r\n\r\n{}"), FRAME_MALFORMED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(quoting), TEST(launchers),
                                       TEST(jobs_are_read_from_the_answer),
                                       TEST(options_get_one_spelling), TEST(frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
