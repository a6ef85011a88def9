/* The protocol's framing. */
#include <string.h>

#include "lsp/frame.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(frames)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
