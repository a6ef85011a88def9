/* Reads the details of one node. */
#include <string.h>

#include "libclang/reading.h"

/* libclang spells a string literal as C, in one piece. Its own evaluation misses most of them. */
static const char *string_of(Arena *arena, CXCursor cursor)
{
    const char *text = take_string(arena, clang_getCursorSpelling(cursor));
    text += starts_with(text, "u8") ? 2 : 0;
    return *text == '"' ? token_unquoted(arena, (Token){TOKEN_STRING, text, strlen(text)}) : NULL;
}

#if CINDEX_VERSION_MINOR >= 64

static const char *operator_of(Reading *reading, Node *node, CXCursor cursor)
{
    return take_string(
        reading->arena,
        node->kind == NODE_UNARY
            ? clang_getUnaryOperatorKindSpelling(clang_getCursorUnaryOperatorKind(cursor))
            : clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor)));
}

#else

static CXSourceRange extent_of(const Node *node)
{
    return clang_getCursorExtent(*(const CXCursor *)node->native);
}

static const char *prefix_of(Reading *reading, CXCursor cursor)
{
    CXSourceLocation start = clang_getCursorLocation(cursor);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(reading->tu, clang_getRange(start, start), &tokens, &count);
    const char *text =
        count ? take_string(reading->arena, clang_getTokenSpelling(reading->tu, tokens[0])) : "";
    clang_disposeTokens(reading->tu, tokens, count);
    return text;
}

/* Before LLVM 17, an operator is known only from the text. A binary one that a macro holds is not.
 */
static const char *operator_of(Reading *reading, Node *node, CXCursor cursor)
{
    if (node->children.count == 0)
        return NULL;
    const Node *first = node->children.items[0];
    if (node->kind == NODE_UNARY) {
        bool is_postfix = clang_equalLocations(clang_getRangeStart(extent_of(first)),
                                               clang_getRangeStart(extent_of(node)));
        return is_postfix ? "++" : prefix_of(reading, cursor);
    }
    Source *source = reading->preprocessed ? reading->preprocessed : node->span.source;
    size_t begin = offset_of(clang_getRangeEnd(extent_of(first)));
    size_t end = offset_of(clang_getRangeStart(extent_of(LAST(node->children))));
    if (!source || begin >= end || end > source->size)
        return NULL;
    Lexer lexer = lexer_over(source->text + begin, end - begin);
    Token sign = lexer_next(&lexer);
    lexer_accept(&lexer, "=");
    bool is_alone = sign.kind == TOKEN_PUNCTUATOR && !token_is(sign, ",") &&
                    lexer_peek(&lexer).kind == TOKEN_END;
    return is_alone ? copy_bytes(reading->arena, sign.text, (size_t)(lexer.next - sign.text))
                    : NULL;
}

#endif

static size_t param_number(CXCursor declaration)
{
    CXCursor function = clang_getCursorSemanticParent(declaration);
    for (int i = 0;
         declaration.kind == CXCursor_ParmDecl && i < clang_Cursor_getNumArguments(function); i++) {
        if (clang_equalCursors(declaration, clang_Cursor_getArgument(function, (unsigned)i)))
            return (size_t)i + 1;
    }
    return 0;
}

static void evaluate(Node *node, CXCursor cursor)
{
    if (cursor.kind == CXCursor_EnumConstantDecl) {
        node->is_constant = true;
        node->integer = (uint64_t)clang_getEnumConstantDeclValue(cursor);
        return;
    }
    CXEvalResult result = clang_isExpression(cursor.kind) ? clang_Cursor_Evaluate(cursor) : NULL;
    if (!result)
        return;
    CXEvalResultKind kind = clang_EvalResult_getKind(result);
    node->is_constant = kind == CXEval_Int || kind == CXEval_Float;
    if (kind == CXEval_Int)
        node->integer = clang_EvalResult_isUnsignedInt(result)
                            ? clang_EvalResult_getAsUnsigned(result)
                            : (uint64_t)clang_EvalResult_getAsLongLong(result);
    if (kind == CXEval_Float)
        node->real = clang_EvalResult_getAsDouble(result);
    clang_EvalResult_dispose(result);
}

void read_details(Unit *unit, Node *node)
{
    Reading *reading = unit->native;
    CXCursor cursor = *(const CXCursor *)node->native;
    node->type = read_type(reading, clang_getCursorType(cursor));
    if (!clang_Cursor_isNull(cursor))
        node->span = read_extent(reading, cursor);
    if (node->type->bits > 0 && node->type->bits <= 64 && node->kind != NODE_LIST)
        evaluate(node, cursor);

    if (node->kind == NODE_NAME)
        node->param = param_number(clang_getCursorReferenced(cursor));
    else if (node->kind == NODE_STRING)
        node->name = string_of(unit->arena, cursor);
    else if (node->kind == NODE_UNARY || node->kind == NODE_BINARY)
        node->name = operator_of(reading, node, cursor);
    else if (node->kind == NODE_MEMBER || node->kind == NODE_FIELD)
        node->name = take_string(unit->arena, clang_getCursorSpelling(cursor));
}
