#include "stubs/stub_edit.h"

#include <ctype.h>
#include <string.h>

#include "stubs/wrapping.h"

enum { ONE_LINE_WIDTH = 80 };

static bool is_leading_pragma(Lexer *words)
{
    return lexer_accept(words, "STDC") || lexer_accept(words, "float_control") ||
           (lexer_accept(words, "clang") && lexer_accept(words, "fp"));
}

/* Skips the rest of a `__label__ a;` or a `_Pragma("STDC ...")` that starts with `token`. */
static bool skip_leading_words(Token token, Lexer *rest)
{
    if (token_is(token, "__label__")) {
        while (token.kind != TOKEN_END && !token_is(token, ";"))
            token = lexer_next(rest);
        return true;
    }
    if (!token_is(token, "_Pragma") || !lexer_accept(rest, "("))
        return false;
    Token text = lexer_next(rest);
    if (text.kind != TOKEN_STRING)
        return false;
    Lexer words = lexer_over(text.text + 1, text.size - 1);
    return is_leading_pragma(&words) && lexer_accept(rest, ")");
}

static void find_leading_macros(Arena *arena, const Source *source, Map *macros)
{
    Lexer lexer = lexer_for(source);
    for (Token line = lexer_next(&lexer); line.kind != TOKEN_END; line = lexer_next(&lexer)) {
        Lexer words = lexer_in_directive(line);
        if (line.kind != TOKEN_DIRECTIVE || !lexer_accept(&words, "define"))
            continue;
        Token name = lexer_next(&words);
        if (lexer_accept(&words, "("))
            lexer_skip_group(&words);
        if (skip_leading_words(lexer_next(&words), &words))
            map_add(arena, macros, token_string(arena, name));
    }
}

/* The same where a macro of the user's gives them. */
static bool skip_leading_macro(Unit *unit, Token token, Lexer *rest)
{
    if (!unit)
        return false;
    if (!unit->leading_macros) {
        Map *macros = NEW(unit->arena, Map);
        EACH (source, unit->sources) {
            if (source_contains(*source, "_Pragma") || source_contains(*source, "__label__"))
                find_leading_macros(unit->arena, *source, macros);
        }
        unit->leading_macros = macros;
    }
    if (!map_get_bytes(unit->leading_macros, token.text, token.size))
        return false;
    if (lexer_accept(rest, "("))
        lexer_skip_group(rest);
    lexer_accept(rest, ";");
    return true;
}

bool skip_body_opening(Unit *unit, Lexer *lexer)
{
    Lexer rest = *lexer;
    int depth = 0;
    for (bool must_skip = false;;) {
        Token token = lexer_next(&rest);
        if (token.kind == TOKEN_DIRECTIVE) {
            Lexer words = lexer_in_directive(token);
            Token name = lexer_next(&words);
            depth += token_is(name, "if") || token_is(name, "ifdef") || token_is(name, "ifndef");
            depth -= token_is(name, "endif");
            must_skip = must_skip || (token_is(name, "pragma") && is_leading_pragma(&words));
        } else if (skip_leading_words(token, &rest) ||
                   (token.kind == TOKEN_WORD && skip_leading_macro(unit, token, &rest))) {
            must_skip = true;
        } else {
            return !must_skip;
        }
        if (must_skip && depth == 0) {
            *lexer = rest;
            must_skip = false;
        }
    }
}

/* An item's parameter, or "". It tells which item of a new stub replaces an old one. */
static const char *subject_of(Arena *arena, Lexer item)
{
    Token macro = lexer_next(&item);
    if (starts_with(macro.text, "COP_ELSE") || !lexer_accept(&item, "("))
        return "";
    const char *first = token_string(arena, lexer_next(&item));
    return kind_named(first) && lexer_accept(&item, ",") ? token_string(arena, lexer_next(&item))
                                                         : first;
}

typedef struct {
    const char *subject; /* of the item that it is in or follows; NULL before the first */
    const char *text;
} Comment;

typedef VEC(Comment) Comments;

/* `stub` is its text, from COP_GUARD on. Between two tokens there is nothing but comments. */
static Comments comments_in(Arena *arena, Span stub)
{
    Comments comments = {0};
    const char *subject = NULL;
    bool starts_item = false;
    int depth = 0;
    for (Lexer lexer = lexer_over(stub.source->text + stub.begin, stub.end - stub.begin);;) {
        Lexer before = lexer;
        Token token = lexer_next(&lexer);
        const char *begin = before.next, *end = token.text;
        while (begin < end && *begin != '/')
            begin++;
        while (end > begin && isspace((unsigned char)end[-1]))
            end--;
        if (begin < end)
            PUSH(arena, comments,
                 (Comment){subject, copy_bytes(arena, begin, (size_t)(end - begin))});
        if (token.kind == TOKEN_END)
            return comments;
        subject = starts_item ? subject_of(arena, before) : subject;
        depth += token_is(token, "(") - token_is(token, ")");
        starts_item = depth == 1 && (token_is(token, "(") || token_is(token, ","));
    }
}

static bool has_item_for(Arena *arena, const Guard *guard, const char *subject)
{
    for (size_t i = guard->declaration_count; i < guard->items.count; i++) {
        if (equal(subject, subject_of(arena, lexer_of(guard->items.items[i]))))
            return true;
    }
    return false;
}

/* Each comment follows the item that took the place of its own, or else comes before the checks. */
static const char *laid_out(Arena *arena, const Guard *guard, const char *indent, const char *eol,
                            Comments comments)
{
    const char *one_line = format_string(arena, STUB_MACRO "(%s);", guard->text);
    if (comments.count == 0 && strlen(indent) + strlen(one_line) <= ONE_LINE_WIDTH)
        return one_line;
    Page page = open_page(arena, guard, indent, eol);
    EACH (comment, comments) {
        if (!has_item_for(arena, guard, comment->subject)) {
            next_line(&page);
            text_add(&page.text, comment->text);
        }
    }
    bool ends_in_comment = false;
    for (size_t i = guard->declaration_count; i < guard->items.count; i++) {
        const char *item = guard->items.items[i], *subject = subject_of(arena, lexer_of(item));
        next_line(&page);
        add_item(&page, item);
        text_add(&page.text, i + 1 < guard->items.count ? "," : "");
        ends_in_comment = false;
        EACH (comment, comments) {
            if (!equal(comment->subject, subject))
                continue;
            ends_in_comment ? next_line(&page) : text_add(&page.text, " ");
            text_add(&page.text, comment->text);
            comment->subject = NULL;
            ends_in_comment = true;
        }
    }
    if (ends_in_comment)
        next_line(&page);
    text_add(&page.text, ");");
    return text_string(&page.text);
}

static const char *refreshed(Arena *arena, const Guard *guard, Span old)
{
    return laid_out(arena, guard, source_indentation(arena, old.source, old.begin),
                    source_line_end(arena, old.source, old.begin), comments_in(arena, old));
}

/* One level of indentation: that of the nearest line after, or else before, a { at a line's end. */
static const char *indentation_step(Arena *arena, Source *source, size_t offset)
{
    enum { LINES_SEARCHED = 100 };
    unsigned here = source_line(arena, source, offset);
    for (unsigned i = 0; i < 2 * LINES_SEARCHED; i++) {
        unsigned line = i < LINES_SEARCHED ? here + i : here + LINES_SEARCHED - 1 - i;
        Extent opener = source_line_extent(arena, source, line);
        if (opener.end == opener.begin || source->text[opener.end - 1] != '{')
            continue;
        const char *outer = source_indentation(arena, source, opener.begin);
        const char *inner =
            source_indentation(arena, source, source_line_extent(arena, source, line + 1).begin);
        if (strlen(inner) > strlen(outer) && starts_with(inner, outer))
            return inner + strlen(outer);
    }
    return "    ";
}

/* That of the body's first statement, if this starts a line and is indented. */
static const char *body_indentation(Arena *arena, const Signature *signature, Lexer body)
{
    Source *source = signature->brace.source;
    Token first = lexer_next(&body);
    while (first.kind == TOKEN_DIRECTIVE)
        first = lexer_next(&body);
    size_t offset = span_of_token(source, first).begin, brace = signature->brace.begin;
    const char *indent = source_indentation(arena, source, offset);
    if (*indent && !token_is(first, "}") &&
        source_line(arena, source, offset) > source_line(arena, source, brace))
        return indent;
    size_t start = signature->start.source == source ? signature->start.begin : brace;
    return format_string(arena, "%s%s", source_indentation(arena, source, start),
                         indentation_step(arena, source, brace));
}

static Replacement insertion(Arena *arena, const Signature *signature, const Guard *guard,
                             Lexer lexer)
{
    Source *source = signature->brace.source;
    const char *indent = body_indentation(arena, signature, lexer);
    const char *eol = source_line_end(arena, source, signature->brace.begin);
    const char *stub = laid_out(arena, guard, indent, eol, (Comments){0});
    size_t offset = (size_t)(lexer.next - source->text);
    if (lexer_finish_line(&lexer)) {
        offset = (size_t)(lexer.next - source->text);
        return (Replacement){{source, offset, offset},
                             format_string(arena, "%s%s%s", indent, stub, eol)};
    }

    /* Code follows on the line. It moves below the stub, and keeps its blank as indentation. */
    int width = token_is(lexer_peek(&lexer), "}") ? 0 : (int)strlen(indent);
    if (width > 0 && offset < source->size && source->text[offset] == indent[width - 1])
        width--;
    return (Replacement){
        {source, offset, offset},
        format_string(arena, "%s%s%s%s%.*s", eol, indent, stub, eol, width, indent)};
}

/* From COP_GUARD to its semicolon; nowhere if a macro gives it. */
static Span text_of(Unit *unit, const Stub *stub)
{
    Span span = node_details(unit, stub->node)->span;
    if (!span.source || !stub->is_statement)
        return (Span){0};
    Lexer lexer = lexer_from(span);
    if (!lexer_accept(&lexer, STUB_MACRO) || !lexer_accept(&lexer, "(") ||
        !lexer_skip_group(&lexer))
        return (Span){0};
    lexer_accept(&lexer, ";");
    span.end = (size_t)(lexer.next - span.source->text);
    return span;
}

/* Takes whole lines where the stub has them to itself. */
static Replacement removal(Arena *arena, Span span)
{
    Source *source = span.source;
    unsigned last = source_line(arena, source, span.end);
    Extent first_line = source_line_extent(arena, source, source_line(arena, source, span.begin));
    size_t indent = strlen(source_indentation(arena, source, span.begin));
    if (first_line.begin + indent == span.begin &&
        source_line_extent(arena, source, last).end == span.end)
        span = (Span){source, first_line.begin, source_line_extent(arena, source, last + 1).begin};
    return (Replacement){span, ""};
}

Replacements stub_edit(Unit *unit, Function *definition, const Guard *guard)
{
    Arena *arena = unit->arena;
    const Signature *signature = signature_of(unit, definition);
    Replacements edits = {0};
    Stubs stubs = stubs_in(unit, definition);
    if (guard && (stubs.count == 0 || !stubs.items->is_first)) {
        if (!span_is(signature->brace, "{"))
            return edits;
        Lexer body = lexer_from(signature->brace);
        lexer_next(&body);
        if (!skip_body_opening(unit, &body))
            return edits;
        PUSH(arena, edits, insertion(arena, signature, guard, body));
    }
    EACH (stub, stubs) {
        Span span = text_of(unit, stub);
        if (!span.source || !span_is(signature->brace, "{"))
            return (Replacements){0};
        if (guard && stub->is_first) {
            PUSH(arena, edits, (Replacement){span, refreshed(arena, guard, span)});
        } else {
            PUSH(arena, edits, removal(arena, span));
        }
    }
    return edits;
}
