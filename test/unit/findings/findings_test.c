/* Suppressions and fixes. */
#include "findings/edits.h"
#include "findings/suppress.h"
#include "unit.h"

static void add_fix(Arena *arena, Diagnostics *all, size_t begin, size_t end, const char *text)
{
    Diagnostic *diagnostic = NEW(arena, Diagnostic);
    PUSH(arena, diagnostic->edits,
         (Edit){{.path = "/a.c", .begin.offset = begin, .end.offset = end}, text, 1});
    PUSH(arena, *all, diagnostic);
}

static void a_block_needs_its_end(void **state)
{
    Source open = source_of(SUPPRESS_WORD "BEGIN(a)\nx\n" SUPPRESS_WORD "END(b)");
    Source closed = source_of(SUPPRESS_WORD "BEGIN(a*)\nx\n" SUPPRESS_WORD "END(a*)");
    assert_false(is_suppressed(*state, &open, 16, "a"));
    assert_true(is_suppressed(*state, &closed, 16, "ab"));
    assert_false(is_suppressed(*state, &closed, 16, "b"));
}

static void equal_edits_are_made_once_and_clashing_ones_not_at_all(void **state)
{
    Diagnostics all = {0};
    add_fix(*state, &all, 8, 8, "x");
    add_fix(*state, &all, 1, 2, "one");
    add_fix(*state, &all, 1, 2, "one");
    add_fix(*state, &all, 4, 6, "p");
    add_fix(*state, &all, 5, 7, "q");
    add_fix(*state, &all, 8, 8, "y");
    withdraw_clashing_fixes(*state, &all);
    const FileChange *change = combine_fixes(*state, &all).items;
    assert_string_equal(
        apply_edits(*state, "0123456789", (Extent){0, 10}, change->edits.items, change->edits.count)
            .data,
        "0one23456789");
    assert_int_equal(all.items[0]->notes.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_block_needs_its_end), TEST(equal_edits_are_made_once_and_clashing_ones_not_at_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
