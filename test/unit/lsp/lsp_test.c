/* The protocol's framing, and the watch on files. */
#include <string.h>

#include "lsp/frame.h"
#include "lsp/watch.h"
#include "unit.h"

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

static void changes_during_a_read(void **state)
{
    (void)state;
    static const char PROGRAM[] = "/proc/self/exe";
    Watch watch = {0};
    watch_add_read(&watch, PROGRAM, watch_now());
    assert_false(watch_sees_change(&watch));
    watch_clear(&watch);
    watch_add_read(&watch, PROGRAM, 0);
    assert_true(watch_sees_change(&watch));
    watch_clear(&watch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(frames), TEST(changes_during_a_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
