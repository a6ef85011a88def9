/* Command lines, and the protocol's framing. */
#include <string.h>

#include "commands/command.h"
#include "commands/driver.h"
#include "launcher/arguments.h"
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

static void invocations(void **state)
{
    Strings words = words_of(
        *state, "gcc -I a.c -MD -c -x c b.txt -x none c.S d/e.cc -Xclang -include -Xclang f.h -O2");
    Invocation invocation = invocation_parse(*state, &words);
    assert_int_equal(invocation.stage, STAGE_OBJECT);
    assert_int_equal(invocation.inputs.count, 3);
    assert_string_equal(invocation.inputs.items[0].language, "c");
    assert_null(invocation.inputs.items[1].language);

    Strings command = invocation_command(*state, &invocation, FOR_COMPILER | FOR_DEPFILE);
    add_depfile_names(*state, &invocation, &LAST(invocation.inputs), false, &command);
    assert_string_equal(join_strings(*state, &command, " "), "gcc -MD -O2 -MF e.d -MQ e.o");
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
    const struct CMUnitTest tests[] = {TEST(quoting), TEST(launchers), TEST(invocations),
                                       TEST(frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
