/* A compiler's list of jobs. */
#include "launcher/jobs.h"
#include "unit.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(jobs_are_read_from_the_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
