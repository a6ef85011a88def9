#include "stubs/wrapping.h"

#include <string.h>

#include "model/lexer.h"

enum { WIDTH = 100, STEP = 4, TAB = 8, DEEPEST_MARGIN = 40, END_OF_STUB = 2 };

/* The macros that hold items, and how many arguments come before those. */
static const struct {
    const char *names;
    size_t leading;
} BLOCKS[] = {{"COP_TRY COP_APART", 0},
              {"COP_IF COP_IF_GIVEN COP_EACH COP_EACH_IN_ROW", 1},
              {"COP_FOR COP_OR_REFUSE", 2}};

static size_t width_of(const char *indent)
{
    size_t width = 0;
    for (; *indent; indent++)
        width += *indent == '\t' ? TAB - width % TAB : 1;
    return width;
}

static void put(Page *page, const char *bytes, size_t size)
{
    text_append(&page->text, bytes, size);
    page->column += size;
}

static void break_line(Page *page, size_t margin)
{
    margin = margin < DEEPEST_MARGIN ? margin : DEEPEST_MARGIN;
    text_format(&page->text, "%s%s%*s", page->eol, page->indent, (int)margin, "");
    page->column = width_of(page->indent) + margin;
}

static bool fits(const Page *page, size_t size)
{
    return page->column + size <= WIDTH;
}

/* A blank if `size` columns fit after that, and else a new line. */
static void separate(Page *page, size_t size, size_t margin)
{
    if (fits(page, 1 + size))
        put(page, " ", 1);
    else
        break_line(page, margin);
}

/* As several literals, each but the last of which ends in a blank. */
static void put_string(Page *page, Token string, size_t margin, size_t tail)
{
    const char *rest = string.text + 1, *end = string.text + string.size;
    put(page, "\"", 1);
    for (bool is_fresh = true; rest < end; is_fresh = false) {
        const char *blank = memchr(rest, ' ', (size_t)(end - rest));
        size_t size = (size_t)((blank && blank + 2 < end ? blank + 1 : end) - rest);
        if (!is_fresh && !fits(page, size + (rest + size == end ? tail : 1))) {
            put(page, "\"", 1);
            break_line(page, margin);
            put(page, "\"", 1);
        }
        put(page, rest, size);
        rest += size;
    }
}

/* Fills lines, and breaks them where the text has a blank. `tail` columns must fit after it. */
static void put_expression(Page *page, Token text, size_t margin, size_t tail)
{
    const char *begin = text.text, *end = text.text + text.size;
    for (Lexer lexer = lexer_over(text.text, text.size); begin < end;) {
        Token first = lexer_next(&lexer);
        while (lexer.next < end && *lexer.next != ' ')
            lexer_next(&lexer);
        size_t size = (size_t)(lexer.next - first.text), after = lexer.next == end ? tail : 0;
        if (first.text > text.text)
            separate(page, size + after, margin);
        size_t split = *first.text == '"' && !fits(page, size + after) ? first.size : 0;
        if (split)
            put_string(page, first, margin, size - split + after);
        put(page, first.text + split, size - split);
        begin = lexer.next;
    }
}

static size_t leading_count(Arena *arena, Token macro)
{
    for (size_t i = 0; i < COUNT(BLOCKS); i++) {
        if (is_one_of(token_string(arena, macro), BLOCKS[i].names))
            return BLOCKS[i].leading;
    }
    return SIZE_MAX;
}

/* An item, or any call, is broken between its arguments where that is enough. */
static void put_term(Page *page, Token text, size_t margin, size_t tail)
{
    Lexer lexer = lexer_over(text.text, text.size);
    Token name = lexer_next(&lexer);
    bool is_call = !fits(page, text.size + tail) && lexer_accept(&lexer, "(");
    Lexer after = lexer;
    if (!is_call || name.kind != TOKEN_WORD || !lexer_skip_group(&after) ||
        after.next < after.end) {
        put_expression(page, text, margin, tail);
        return;
    }
    size_t leading = leading_count(page->text.arena, name);
    put(page, name.text, name.size);
    put(page, "(", 1);
    for (size_t i = 0, is_last = false; !is_last; i++) {
        Token argument = lexer_next_item(&lexer);
        is_last = !lexer_accept(&lexer, ",");
        size_t closing = is_last ? tail + 1 : 1;
        if (i >= leading ||
            (i == 0 && page->column > WIDTH / 2 && !fits(page, argument.size + closing)))
            break_line(page, margin + STEP);
        else if (i > 0)
            separate(page, argument.size + closing, margin + STEP);
        put_term(page, argument, margin + STEP, closing);
        put(page, is_last ? ")" : ",", 1);
    }
}

/* A stub of kinds alone has its items under each other, after the parenthesis. */
Page open_page(Arena *arena, const Guard *guard, const char *indent, const char *eol)
{
    bool is_aligned = true;
    EACH (item, guard->items)
        is_aligned = is_aligned && (starts_with(*item, "COP_ARG(") || item == &LAST(guard->items));
    Page page = {{.arena = arena},
                 indent,
                 eol,
                 width_of(indent),
                 is_aligned ? strlen(STUB_MACRO "(") : STEP};
    put(&page, STUB_MACRO "(", strlen(STUB_MACRO "("));
    for (size_t i = 0; i < guard->declaration_count; i++) {
        const char *declaration = guard->items.items[i];
        separate(&page, i == 0 ? WIDTH : strlen(declaration) + 1, page.margin);
        put(&page, declaration, strlen(declaration));
        put(&page, ",", 1);
    }
    return page;
}

void next_line(Page *page)
{
    if (page->margin == STEP || page->text.size > strlen(STUB_MACRO "("))
        break_line(page, page->margin);
}

void add_item(Page *page, const char *item)
{
    put_term(page, (Token){TOKEN_WORD, item, strlen(item)}, page->margin, END_OF_STUB);
}
