/* Reads a function's parameters, result and attributes. */
#include <stdlib.h>
#include <string.h>

#include "libclang/reading.h"

/* libclang names few attributes. The others show when it prints the declaration. */
static Lexer printed(Arena *arena, CXCursor declaration)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(declaration);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
    char *text =
        copy_string(arena, take_string(arena, clang_getCursorPrettyPrinted(declaration, policy)));
    clang_PrintingPolicy_dispose(policy);

    /* A marker's string is printed with its line feed as it is. */
    for (char *feed = text; (feed = strchr(feed, '\n'));)
        *feed = ' ';
    return lexer_of(text);
}

/* The name of the next attribute or keyword that may matter; the lexer is then after it. Each
 * attribute is printed in brackets of its own. */
static Token next_attribute(Lexer *lexer)
{
    for (Token token = lexer_next(lexer);; token = lexer_next(lexer)) {
        if (token.kind == TOKEN_END || token_is(token, "_Noreturn") ||
            token_is(token, "constexpr") || token_is(token, "consteval"))
            return token;
        if ((token_is(token, "__attribute__") && lexer_accept(lexer, "(") &&
             lexer_accept(lexer, "(")) ||
            (token_is(token, "[") && lexer_accept(lexer, "["))) {
            token = lexer_next(lexer);
            return lexer_accept(lexer, "::") ? lexer_next(lexer) : token;
        }
    }
}

bool has_attribute(Arena *arena, CXCursor declaration, const char *name)
{
    Lexer lexer = clang_Cursor_hasAttrs(declaration) ? printed(arena, declaration) : lexer_of("");
    Token token = next_attribute(&lexer);
    while (token.kind != TOKEN_END && !token_is(token, name))
        token = next_attribute(&lexer);
    return token.kind != TOKEN_END;
}

/* Returns false if the attribute lists no parameters. */
static bool read_nonnull_list(Arena *arena, Lexer *lexer, size_t first, Signature *signature)
{
    bool has_list = lexer_accept(lexer, "(") && lexer_peek(lexer).kind == TOKEN_NUMBER;
    for (bool more = has_list; more; more = lexer_accept(lexer, ",")) {
        size_t index = strtoul(token_string(arena, lexer_next(lexer)), NULL, 10) - first;
        if (index < signature->params.count)
            signature->params.items[index].is_nonnull = true;
    }
    return has_list;
}

static void read_attributes(Arena *arena, CXCursor cursor, Signature *signature)
{
    /* A `nonnull` with no list is a parameter's own, or else is about them all. */
    size_t on_params = 0, without_list = 0;
    EACH (param, signature->params)
        on_params += param->is_nonnull;
    size_t first = cursor.kind == CXCursor_CXXMethod && !clang_CXXMethod_isStatic(cursor) ? 2 : 1;

    Lexer lexer = printed(arena, cursor);
    for (Token token = next_attribute(&lexer); token.kind != TOKEN_END;
         token = next_attribute(&lexer)) {
        const char *name = token_string(arena, token);
        if (equal(name, "_Noreturn") ||
            (equal(name, "noreturn") && token_is(lexer_peek(&lexer), "]")))
            signature->is_noreturn = true;
        else if (is_one_of(name, "constexpr consteval naked alias ifunc pure const"))
            signature->attribute = equal(name, "consteval") ? "constexpr" : name;
        else if (equal(name, "format"))
            signature->has_format = true;
        else if (equal(name, "nonnull"))
            without_list += !read_nonnull_list(arena, &lexer, first, signature);
    }
    EACH (param, signature->params)
        param->is_nonnull = param->is_nonnull || without_list > on_params;
}

static enum CXChildVisitResult find_unexposed(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    *(bool *)data |= clang_isAttribute(cursor.kind) && cursor.kind != CXCursor_AnnotateAttr;
    return clang_isAttribute(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

bool has_other_attributes(CXCursor declaration)
{
    bool found = false;
    if (clang_Cursor_hasAttrs(declaration))
        clang_visitChildren(declaration, find_unexposed, &found);
    return found;
}

static enum CXChildVisitResult find_body(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_CompoundStmt || cursor.kind == CXCursor_CXXTryStmt)
        *(CXCursor *)data = cursor;
    return CXChildVisit_Continue;
}

CXCursor body_cursor(const Function *definition)
{
    CXCursor body = clang_getNullCursor();
    clang_visitChildren(*(const CXCursor *)definition->native, find_body, &body);
    return body;
}

/* The attribute ends the spelling, but for what C++ says about exceptions. */
static bool is_noreturn_type(Arena *arena, const char *spelling)
{
    static const char *const ENDINGS[] = {"", " noexcept", " noexcept(true)", " throw()"};
    for (size_t i = 0; strstr(spelling, "noreturn") && i < COUNT(ENDINGS); i++) {
        if (ends_with(spelling, format_string(arena, "__attribute__((noreturn))%s", ENDINGS[i])))
            return true;
    }
    return false;
}

void read_signature(Unit *unit, const Function *function, Signature *signature)
{
    Reading *reading = unit->native;
    CXCursor cursor = *(const CXCursor *)function->native;
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    CXType result = clang_getCursorResultType(cursor);
    enum CXTypeKind kind = clang_getCanonicalType(result).kind;
    signature->result = read_type(reading, result);
    signature->returns_reference_or_auto = result.kind == CXType_Auto ||
                                           kind == CXType_LValueReference ||
                                           kind == CXType_RValueReference;
    signature->has_prototype = type.kind == CXType_FunctionProto;
    signature->is_variadic = signature->has_prototype && clang_isFunctionTypeVariadic(type);
    signature->is_noreturn = is_noreturn_type(unit->arena, read_type(reading, type)->canonical);

    bool has_place = function->span.source != NULL;
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++) {
        CXCursor argument = clang_Cursor_getArgument(cursor, (unsigned)i);
        Param param = {.name = take_string(unit->arena, clang_getCursorSpelling(argument)),
                       .type = read_type(reading, clang_getCursorType(argument)),
                       .is_nonnull = has_attribute(unit->arena, argument, "nonnull")};
        kind = clang_getCanonicalType(clang_getCursorType(argument)).kind;
        param.is_reference = kind == CXType_LValueReference || kind == CXType_RValueReference;
        if (has_place)
            param.span = *param.name ? read_token(reading, clang_getCursorLocation(argument))
                                     : read_extent(reading, argument);
        PUSH(unit->arena, signature->params, param);
    }
    if (has_place)
        signature->start =
            read_expansion(reading, clang_getRangeStart(clang_getCursorExtent(cursor)));
    CXCursor body = function->is_definition ? body_cursor(function) : clang_getNullCursor();
    if (!clang_Cursor_isNull(body))
        signature->brace = read_expansion(reading, clang_getCursorLocation(body));

    if (has_other_attributes(cursor) || unit->is_cxx)
        read_attributes(unit->arena, cursor, signature);

    /* The model leaves out what system headers declare, but their attributes hold. */
    CXCursor first = clang_getCanonicalCursor(cursor);
    if (clang_Location_isInSystemHeader(clang_getCursorLocation(first)) &&
        has_other_attributes(first))
        read_attributes(unit->arena, first, signature);
    if (body.kind == CXCursor_CXXTryStmt)
        signature->attribute = "try";
}
