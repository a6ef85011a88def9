/* Paths and URIs. */
#include "support/path.h"
#include "support/uri.h"
#include "unit.h"

static void paths(void **state)
{
    assert_string_equal(path_join(*state, "/no/such", "..//x/./y"), "/no/x/y");
    assert_null(path_below("/a/b", "/a/bc"));
    assert_true(path_matches(*state, "a/**/*.c", "a/b/c/d.c"));
    assert_true(path_matches(*state, "a/**/*.c", "a/d.c"));
    assert_true(path_matches(*state, "a/*", "a/b/d.c"));
    assert_false(path_matches(*state, "a/*.c", "a/b/d.c"));
    assert_string_equal(path_of_uri(*state, uri_of_path(*state, "/a b/%41#\xB5")), "/a b/%41#\xB5");
    assert_null(path_of_uri(*state, "file://host/a"));
    assert_null(path_of_uri(*state, "file:///a%00"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(paths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
