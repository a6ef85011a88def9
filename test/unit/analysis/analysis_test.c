/* What names say. */
#include "analysis/flow/names.h"
#include "unit.h"

static void words(void **state)
{
    Strings found = name_words(*state, "_inputHWCData2_outY");
    assert_string_equal(join_strings(*state, &found, " "), "input hwc data out y");
    assert_true(role_hint(*state, "dstTensor", NULL).toward_output > 0);
    assert_true(role_hint(*state, "tmp_out_in", NULL).toward_output < 0);
    assert_int_equal(role_hint(*state, "output_shape", NULL).toward_output, 0);
    assert_int_equal(role_hint(*state, "routing", NULL).toward_output, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(words)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
