/* Reads functions, markers and names at file scope. */
#include <stdlib.h>
#include <string.h>

#include "libclang/preamble.h"
#include "libclang/reading.h"

static bool is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod;
}

/* Older Clangs do not expose `extern "C"`. */
static bool is_scope(const Reading *reading, CXCursor cursor)
{
    return reading->is_cxx &&
           (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
            cursor.kind == CXCursor_UnexposedDecl || cursor.kind == CXCursor_ClassDecl ||
            cursor.kind == CXCursor_FriendDecl || cursor.kind == CXCursor_StructDecl);
}

/* The key of an `extern "C"` function is its name, as in C. */
static const char *key_of(Reading *reading, CXCursor cursor, const char *name)
{
    const char *usr =
        reading->is_cxx ? take_string(reading->arena, clang_getCursorUSR(cursor)) : "";
    return !*usr || (starts_with(usr, "c:@F@") && equal(usr + strlen("c:@F@"), name)) ? name : usr;
}

static Function function_at(Reading *reading, CXCursor cursor)
{
    const char *name = take_string(reading->arena, clang_getCursorSpelling(cursor));
    return (Function){.name = name,
                      .key = key_of(reading, cursor, name),
                      .is_external = clang_getCursorLinkage(cursor) == CXLinkage_External,
                      .is_member = cursor.kind == CXCursor_CXXMethod,
                      .is_broken = clang_isInvalidDeclaration(cursor),
                      .native = keep_cursor(reading->arena, cursor)};
}

const char *read_callee(Reading *reading, CXCursor function)
{
    const void *declaration = function.data[0];
    const Function *known =
        map_get_bytes(&reading->callees, (const void *)&declaration, sizeof declaration);
    if (known)
        return known->key;
    Function callee = function_at(reading, function);
    if (!unit_function(reading->unit, callee.key))
        unit_add_callee(reading->unit, &callee);
    map_put_bytes(reading->arena, &reading->callees, (const void *)&declaration, sizeof declaration,
                  unit_function(reading->unit, callee.key));
    return callee.key;
}

typedef struct {
    Arena *arena;
    Cursors markers;
    bool has_unexposed;
    const char *attribute;
} Attributes;

/* A declaration's attributes are its first children. */
static enum CXChildVisitResult add_attribute(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Attributes *attributes = data;
    if (cursor.kind == CXCursor_AnnotateAttr)
        PUSH(attributes->arena, attributes->markers, cursor);
    if (cursor.kind == CXCursor_PureAttr || cursor.kind == CXCursor_ConstAttr)
        attributes->attribute = cursor.kind == CXCursor_PureAttr ? "pure" : "const";
    attributes->has_unexposed = attributes->has_unexposed || cursor.kind == CXCursor_UnexposedAttr;
    return clang_isAttribute(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

static Attributes attributes_of(Arena *arena, CXCursor cursor)
{
    Attributes attributes = {.arena = arena};
    if (clang_Cursor_hasAttrs(cursor))
        clang_visitChildren(cursor, add_attribute, &attributes);
    return attributes;
}

static void read_function(Reading *reading, CXCursor cursor)
{
    CXSourceLocation location = clang_getCursorLocation(cursor);
    bool is_system = is_in_foreign_header(reading, location);
    if (is_system && !reading->unit->profile)
        return;
    Cursors markers = attributes_of(reading->arena, cursor).markers;
    if (is_system && markers.count == 0)
        return;

    Function read = function_at(reading, cursor);
    read.span = read_token(reading, location);
    if (markers.count == 0 && (!read.span.source || read.span.source->is_system))
        return;
    read.is_definition = clang_isCursorDefinition(cursor);
    Function *function = unit_add_function(reading->unit, &read);
    EACH (marker, markers) {
        CXSourceLocation at = clang_getCursorLocation(*marker);
        size_t offset = offset_of(at);
        if (reading->preprocessed)
            map_put_bytes(reading->arena, &reading->matched_markers, &offset, sizeof offset,
                          function);
        unit_mark_function(reading->unit, function,
                           take_string(reading->arena, clang_getCursorSpelling(*marker)),
                           read_token(reading, at));
    }
}

static void read_markers(Reading *reading, CXCursor cursor)
{
    Cursors markers = attributes_of(reading->arena, cursor).markers;
    EACH (marker, markers) {
        const Type *type = cursor.kind == CXCursor_TypedefDecl
                               ? read_type(reading, clang_getTypedefDeclUnderlyingType(cursor))
                               : NULL;
        unit_mark(reading->unit, take_string(reading->arena, clang_getCursorSpelling(*marker)),
                  type, read_token(reading, clang_getCursorLocation(*marker)));
    }
}

static enum CXChildVisitResult read_declaration(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Reading *reading = data;
    if (is_function(cursor))
        read_function(reading, cursor);
    else if (cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_TypedefDecl ||
             cursor.kind == CXCursor_ParmDecl)
        read_markers(reading, cursor);
    bool has_marked_parameter =
        reading->unit->profile && cursor.kind == CXCursor_VarDecl &&
        equal(take_string(reading->arena, clang_getCursorSpelling(cursor)), MARKED_POINTER);
    return has_marked_parameter || is_scope(reading, cursor) ? CXChildVisit_Recurse
                                                             : CXChildVisit_Continue;
}

void read_declarations(Reading *reading)
{
    clang_visitChildren(clang_getTranslationUnitCursor(reading->tu), read_declaration, reading);
}

static void read_nonnull(Arena *arena, Lexer *lexer, Signature *signature)
{
    bool has_list = lexer_accept(lexer, "(") && lexer_peek(lexer).kind == TOKEN_NUMBER;
    EACH (param, signature->params)
        param->is_nonnull = param->is_nonnull || !has_list;
    while (has_list) {
        size_t number = strtoul(token_string(arena, lexer_next(lexer)), NULL, 10);
        if (number >= 1 && number <= signature->params.count)
            signature->params.items[number - 1].is_nonnull = true;
        has_list = lexer_accept(lexer, ",");
    }
}

/* libclang names few attributes. The others show when it prints the declaration. */
static void read_printed(Arena *arena, CXCursor cursor, Signature *signature)
{
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    char *printed =
        copy_string(arena, take_string(arena, clang_getCursorPrettyPrinted(cursor, policy)));
    clang_PrintingPolicy_dispose(policy);

    /* A marker's string is printed with its line feed as it is. */
    for (char *feed = printed; (feed = strchr(feed, '\n'));)
        *feed = ' ';
    Lexer lexer = lexer_of(printed);
    bool in_attribute = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_is(token, "_Noreturn") ||
            (in_attribute && token_is(token, "noreturn") && token_is(lexer_peek(&lexer), "]")))
            signature->is_noreturn = true;
        if (token_is(token, "constexpr") ||
            (in_attribute &&
             (token_is(token, "naked") || ((token_is(token, "alias") || token_is(token, "ifunc")) &&
                                           token_is(lexer_peek(&lexer), "(")))))
            signature->attribute = token_string(arena, token);
        if (in_attribute && token_is(token, "nonnull"))
            read_nonnull(arena, &lexer, signature);
        in_attribute = token_is(token, "(") || token_is(token, "[") || token_is(token, "::");
    }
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

void read_signature(Unit *unit, const Function *function, Signature *signature)
{
    Reading *reading = unit->native;
    CXCursor cursor = *(const CXCursor *)function->native;
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    CXType result = clang_getCursorResultType(cursor);
    enum CXTypeKind kind = clang_getCanonicalType(result).kind;
    signature->result = read_type(reading, result);
    signature->has_odd_result = result.kind == CXType_Auto || kind == CXType_LValueReference ||
                                kind == CXType_RValueReference;
    signature->has_prototype = type.kind == CXType_FunctionProto;
    signature->is_variadic = signature->has_prototype && clang_isFunctionTypeVariadic(type);
    signature->is_noreturn =
        ends_with(read_type(reading, type)->canonical, "__attribute__((noreturn))");

    bool has_place = function->span.source != NULL;
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++) {
        CXCursor argument = clang_Cursor_getArgument(cursor, (unsigned)i);
        Param param = {.name = take_string(unit->arena, clang_getCursorSpelling(argument)),
                       .type = read_type(reading, clang_getCursorType(argument))};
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

    Attributes attributes = attributes_of(unit->arena, cursor);
    signature->attribute = body.kind == CXCursor_CXXTryStmt ? "try" : attributes.attribute;
    if (attributes.has_unexposed || reading->is_cxx)
        read_printed(unit->arena, cursor, signature);
}

static enum CXChildVisitResult add_global(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Reading *reading = data;
    Arena *arena = reading->arena;
    bool is_value = cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_EnumConstantDecl ||
                    cursor.kind == CXCursor_FunctionDecl;
    if (is_value || cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_StructDecl) {
        Node *node = NEW(arena, Node);
        *node =
            (Node){.kind = is_value ? NODE_NAME : NODE_OTHER, .native = keep_cursor(arena, cursor)};
        const char *name = take_string(arena, clang_getCursorSpelling(cursor));
        map_put(arena, &reading->globals,
                cursor.kind == CXCursor_StructDecl ? format_string(arena, "struct %s", name) : name,
                node);
    }
    bool holds_names = cursor.kind == CXCursor_EnumDecl || cursor.kind == CXCursor_StructDecl;
    return holds_names || is_scope(reading, cursor) ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

const Map *read_global_names(Reading *reading)
{
    if (!reading->has_globals)
        clang_visitChildren(clang_getTranslationUnitCursor(reading->tu), add_global, reading);
    reading->has_globals = true;
    return &reading->globals;
}

Node *read_global(Unit *unit, const char *name)
{
    Reading *reading = unit->native;
    const Map *globals = read_global_names(reading);
    if (reading->skips_preamble && !reading->whole_index &&
        map_get(&reading->request.preamble->names, name) &&
        run_clang(reading, true, &reading->whole_index, &reading->whole_tu) == CXError_Success)
        clang_visitChildren(clang_getTranslationUnitCursor(reading->whole_tu), add_global, reading);
    Node *node = map_get(globals, name);
    return node ? node_details(unit, node) : NULL;
}
