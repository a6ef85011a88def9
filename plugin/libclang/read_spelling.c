/* Reads from the text what libclang does not tell: which parts of a statement's header are there,
 * and before LLVM 17 also operators. */
#include <string.h>

#include "libclang/reading.h"

static CXCursor cursor_of(const Node *node)
{
    return *(const CXCursor *)node->native;
}

static CXSourceLocation start_of(const Node *node)
{
    return clang_getRangeStart(clang_getCursorExtent(cursor_of(node)));
}

/* Where a token is written, also if that is in a macro's definition. Nowhere if it is pasted. */
static Span spelling_of(Reading *reading, CXSourceLocation location)
{
    if (reading->preprocessed)
        return span_at(reading->preprocessed, offset_of(location));
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(reading->tu, clang_getRange(location, location), &tokens, &count);
    Span span =
        count ? read_token(reading, clang_getTokenLocation(reading->tu, tokens[0])) : (Span){0};
    clang_disposeTokens(reading->tu, tokens, count);
    return span;
}

/* Sets a bit for each part between semicolons that is not empty. Returns how many parts there are,
 * or 0 if the header is not written out. */
static unsigned read_header_parts(Reading *reading, const Node *statement, unsigned *filled)
{
    Span keyword = spelling_of(reading, clang_getCursorLocation(cursor_of(statement)));
    Lexer lexer = keyword.source ? lexer_from(keyword) : lexer_of("");
    lexer_next(&lexer);
    lexer_accept(&lexer, "constexpr");
    if (!lexer_accept(&lexer, "("))
        return 0;
    unsigned parts = 1;
    for (Token token = lexer_next(&lexer); !token_is(token, ")"); token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_END || parts > 3)
            return 0;
        if (token_is(token, "(") || token_brace(token) > 0)
            lexer_skip_group(&lexer);
        if (token_is(token, ";"))
            parts++;
        else if (token.kind != TOKEN_DIRECTIVE)
            *filled |= 1U << (parts - 1);
    }
    return parts;
}

/* Returns false if the statement has a part that its node has no place for. */
bool read_header(Reading *reading, Node *statement)
{
    unsigned filled = 0;
    if (statement->kind != NODE_FOR)
        return !reading->unit->is_cxx || read_header_parts(reading, statement, &filled) < 2;
    if (statement->children.count == 4)
        statement->for_parts = FOR_INIT | FOR_CONDITION | FOR_STEP;
    else if (statement->children.count > 1 && read_header_parts(reading, statement, &filled) == 3)
        statement->for_parts = filled;
    return true;
}

#if CINDEX_VERSION_MINOR >= 64

static const char *spelt_operator(Reading *reading, const Node *node)
{
    CXCursor cursor = cursor_of(node);
    return take_string(
        reading->arena,
        node->kind == NODE_UNARY
            ? clang_getUnaryOperatorKindSpelling(clang_getCursorUnaryOperatorKind(cursor))
            : clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor)));
}

#else

/* The operator that the lexer is at, or NULL. A comma may part a macro's arguments. */
static const char *operator_at(Arena *arena, Lexer *lexer)
{
    Token sign = lexer_next(lexer);
    if (binary_operator(sign) == OPERATOR_UNKNOWN || token_is(sign, ","))
        return NULL;
    lexer->next += lexer->next < lexer->end && *lexer->next == '=';
    return copy_bytes(arena, sign.text, (size_t)(lexer->next - sign.text));
}

/* The operator that is written before the right operand's first token. A macro's body or argument
 * starts after none, so one that stands there is this node's. A comma counts only outside macros.
 */
static const char *operator_before(Reading *reading, const Node *operand)
{
    Span span = spelling_of(reading, start_of(operand));
    const char *text = span.source ? span.source->text : "";
    size_t end = span.begin;
    while (end > 0 && strchr(" \t\r\n\\", text[end - 1]))
        end--;
    Span place = read_expansion(reading, start_of(operand));
    if (end > 0 && text[end - 1] == ',' && place.source == span.source && place.begin == span.begin)
        return ",";
    size_t begin = end;
    while (begin > 0 && strchr("+-*/%<>=!&|^", text[begin - 1]))
        begin--;
    Lexer lexer = lexer_over(text + begin, end - begin);
    if (!lexer_accept(&lexer, "++"))
        lexer_accept(&lexer, "--");
    const char *sign = operator_at(reading->arena, &lexer);
    return lexer.next == lexer.end ? sign : NULL;
}

/* The same after a left operand that is one token, or is in parentheses. */
static const char *operator_after(Reading *reading, const Node *operand)
{
    while (cursor_of(operand).kind == CXCursor_UnexposedExpr && operand->kind == NODE_CAST)
        operand = operand->operand;
    bool is_group = cursor_of(operand).kind == CXCursor_ParenExpr;
    Span span = spelling_of(reading, start_of(operand));
    if (!span.source || !(is_group || operand->kind == NODE_NAME || operand->kind == NODE_NUMBER))
        return NULL;
    Lexer lexer = lexer_from(span);
    lexer_next(&lexer);
    if (is_group)
        lexer_skip_group(&lexer);
    return lexer_finish_line(&lexer) ? NULL : operator_at(reading->arena, &lexer);
}

/* The only token between the two operands in the file. */
static const char *operator_between(Reading *reading, const Node *lhs, const Node *rhs)
{
    Source *source =
        reading->preprocessed ? reading->preprocessed : read_token(reading, start_of(rhs)).source;
    size_t begin = offset_of(clang_getRangeEnd(clang_getCursorExtent(cursor_of(lhs))));
    size_t end = offset_of(start_of(rhs));
    if (!source || begin >= end || end > source->size)
        return NULL;
    Lexer lexer = lexer_over(source->text + begin, end - begin);
    const char *sign = operator_at(reading->arena, &lexer);
    return lexer_peek(&lexer).kind == TOKEN_END ? sign : NULL;
}

static const char *spelt_operator(Reading *reading, const Node *node)
{
    const Node *first = node->children.items[0], *last = LAST(node->children);
    if (node->kind == NODE_UNARY && !node->is_postfix)
        return span_string(reading->arena, spelling_of(reading, start_of(node)));
    if (node->kind == NODE_UNARY) {
        Span span = read_extent(reading, cursor_of(node));
        const char *text = span_string(reading->arena, span);
        return ends_with(text, "--") ? "--" : ends_with(text, "++") ? "++" : "";
    }
    /* No other operator takes an operand without a value. */
    if (clang_getCursorType(cursor_of(first)).kind == CXType_Void)
        return ",";
    const char *sign = operator_between(reading, first, last);
    sign = sign ? sign : operator_before(reading, last);
    sign = sign ? sign : operator_after(reading, first);
    return sign ? sign : "";
}

#endif

void read_operator(Reading *reading, Node *node)
{
    if (node->children.count == 0)
        return;
    node->is_postfix =
        node->kind == NODE_UNARY && clang_equalLocations(clang_getCursorLocation(cursor_of(node)),
                                                         start_of(node->children.items[0]));
    node_set_operator(node, spelt_operator(reading, node));
    if (cursor_of(node).kind == CXCursor_CompoundAssignOperator)
        node->kind = NODE_ASSIGN;
}
