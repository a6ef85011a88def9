/* Tokens, and places in sources. */
#include "model/source.h"
#include "unit.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(tokens), TEST(positions),
                                       TEST(text_is_inactive_only_if_every_inclusion_skips_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
