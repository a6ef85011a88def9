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

/* Whether the first thing that it does is to read a variable that can change. */
static bool reads_variable_first(const Node *node)
{
    while (node->kind == NODE_CAST || node->kind == NODE_MEMBER ||
           (node->kind == NODE_UNARY && node->op == OPERATOR_NOT) ||
           (node->kind == NODE_BINARY && node->op > OPERATOR_EXTENSION && node->op < OPERATOR_AND))
        node = node->children.items[0];
    const Type *type = node->kind == NODE_NAME && node->variable ? node->variable->type : NULL;
    return type && !type->is_const &&
           (type->bits > 0 || (type->category == TYPE_POINTER && !type->is_array));
}

void read_details(Unit *unit, Node *node)
{
    Reading *reading = unit->native;
    CXCursor cursor = *(const CXCursor *)node->native;
    node->type = read_type(reading, clang_getCursorType(cursor));
    if (node->type->bits > 0 && node->type->bits <= 64 && node->kind != NODE_LIST &&
        node->kind != NODE_VARIABLE && !reads_variable_first(node))
        evaluate(node, cursor);

    if (node->kind == NODE_STRING)
        node->name = string_of(unit->arena, cursor);
}

Span read_span(Unit *unit, const Node *node)
{
    CXCursor cursor = *(const CXCursor *)node->native;
    return clang_Cursor_isNull(cursor) ? (Span){0} : read_extent(unit->native, cursor);
}
