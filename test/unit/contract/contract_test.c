/* Annotations and kinds. */
#include "contract/syntax/annotation.h"
#include "unit.h"

static void annotations_merge_written_and_expanded_kinds(void **state)
{
    ParsedAnnotation annotation = annotation_parse(
        *state,
        &(Annotation){
            .written = "UNARY, KERNEL_NAME, COP_DYNAMIC_INPUT(length = N)",
            .expanded =
                "REQUIRED_INPUT, REQUIRED_OUTPUT, \"mine\", COP_DYNAMIC_INPUT(length = f(1, 2))"});
    assert_string_equal(annotation_text(*state, &annotation),
                        "REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME, DYNAMIC_INPUT(length = N)");
    assert_string_equal(LAST(annotation.entries).expanded_length, "f(1, 2)");
}

static void only_a_clear_suggestion_is_certain(void **state)
{
    bool is_certain = false;
    assert_string_equal(kind_nearest(*state, "REQUIRED_INTPU", &is_certain)->name,
                        "REQUIRED_INPUT");
    assert_string_equal(kind_nearest(*state, "optional_float", &is_certain)->name,
                        "OPTION_ATTR_FLOAT");
    assert_true(is_certain);
    assert_non_null(kind_nearest(*state, "REQUIRED_ATTR_X", &is_certain));
    assert_false(is_certain);
    assert_null(kind_nearest(*state, "tuple", &is_certain));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(annotations_merge_written_and_expanded_kinds),
                                       TEST(only_a_clear_suggestion_is_certain)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
