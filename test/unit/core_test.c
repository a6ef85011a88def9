/* The logic of the checker's core. */
#include <string.h>

#include "analysis/names.h"
#include "contract/annotation.h"
#include "findings/edits.h"
#include "findings/suppress.h"
#include "support/path.h"
#include "support/uri.h"
#include "unit.h"

static Source source_of(const char *text)
{
    return (Source){.path = "/a.c", .text = text, .size = strlen(text)};
}

static void tokens(void **state)
{
    Strings found = {0};
    Lexer lexer =
        lexer_of("a->b /* c */ 1e+3 \"d\\\"e\" // f \\\n g\n#h /* i\n */ j\r\nR\"x(\")x\" it's\nk");
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer))
        PUSH(*state, found, token_string(*state, token));
    assert_string_equal(join_strings(*state, &found, "|"),
                        "a|->|b|1e+3|\"d\\\"e\"|#h /* i\n */ j|R\"x(\")x\"|it|'s|k");
    assert_true(same_tokens("f( a,b )", "f(a, /**/ b)"));
    assert_false(same_tokens("a b", "ab"));
}

static void annotations_merge_written_and_expanded_kinds(void **state)
{
    const Annotation *annotation = annotation_parse(
        *state, "UNARY, KERNEL_NAME, COP_DYNAMIC_INPUT(length = N)",
        "REQUIRED_INPUT, REQUIRED_OUTPUT, \"mine\", COP_DYNAMIC_INPUT(length = f(1, 2))",
        (Span){0});
    assert_string_equal(annotation_text(*state, annotation),
                        "REQUIRED_INPUT, REQUIRED_OUTPUT, KERNEL_NAME, DYNAMIC_INPUT(length = N)");
    assert_string_equal(LAST(annotation->entries).expanded_length, "f(1, 2)");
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

static void words(void **state)
{
    Strings found = name_words(*state, "_inputHWCData2_outY");
    assert_string_equal(join_strings(*state, &found, " "), "input hwc data out y");
    assert_true(name_lean(*state, "dstTensor", NULL).toward_output > 0);
    assert_true(name_lean(*state, "tmp_out_in", NULL).toward_output < 0);
    assert_int_equal(name_lean(*state, "output_shape", NULL).toward_output, 0);
    assert_int_equal(name_lean(*state, "routing", NULL).toward_output, 0);
}

static void positions(void **state)
{
    Source source = source_of("\xEF\xBB\xBFx\r\n\r\xF0\x9F\x98\x80\xB5y");
    assert_int_equal(source_position(*state, &source, 3).column, 1);
    Position y = source_position(*state, &source, source.size - 1);
    assert_int_equal(y.line, 3);
    assert_int_equal(y.column, 6);
    assert_int_equal(y.utf16_column, 4);
}

static void text_is_inactive_only_if_every_inclusion_skips_it(void **state)
{
    Source source = source_of("0123456789");
    source.inclusions = 2;
    PUSH(*state, source.skipped, (Extent){0, 10});
    PUSH(*state, source.skipped, (Extent){4, 6});
    assert_null(source_inactive_at(*state, &source, 3));
    assert_non_null(source_inactive_at(*state, &source, 4));
    assert_null(source_inactive_at(*state, &source, 6));
}

static void a_block_needs_its_end(void **state)
{
    Source open = source_of(SUPPRESS_WORD "BEGIN(a)\nx\n" SUPPRESS_WORD "END(b)");
    Source closed = source_of(SUPPRESS_WORD "BEGIN(a*)\nx\n" SUPPRESS_WORD "END(a*)");
    assert_false(is_suppressed(*state, &open, 16, "a"));
    assert_true(is_suppressed(*state, &closed, 16, "ab"));
    assert_false(is_suppressed(*state, &closed, 16, "b"));
}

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

static void add_fix(Arena *arena, Diagnostics *all, size_t begin, size_t end, const char *text)
{
    Diagnostic *diagnostic = NEW(arena, Diagnostic);
    PUSH(arena, diagnostic->edits,
         (Edit){{.path = "/a.c", .begin.offset = begin, .end.offset = end}, text, 1});
    PUSH(arena, *all, diagnostic);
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
        TEST(tokens),
        TEST(annotations_merge_written_and_expanded_kinds),
        TEST(only_a_clear_suggestion_is_certain),
        TEST(words),
        TEST(positions),
        TEST(text_is_inactive_only_if_every_inclusion_skips_it),
        TEST(a_block_needs_its_end),
        TEST(paths),
        TEST(equal_edits_are_made_once_and_clashing_ones_not_at_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
