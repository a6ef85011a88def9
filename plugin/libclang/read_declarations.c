/* Reads the functions and the markers at file scope. */
#include <string.h>

#include "libclang/reading.h"

bool is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_ConversionFunction;
}

/* Older Clangs do not expose `extern "C"`. */
static bool is_scope(const Reading *reading, CXCursor cursor)
{
    return reading->unit->is_cxx &&
           (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
            cursor.kind == CXCursor_UnexposedDecl || cursor.kind == CXCursor_ClassDecl ||
            cursor.kind == CXCursor_FriendDecl || cursor.kind == CXCursor_UnionDecl ||
            cursor.kind == CXCursor_StructDecl);
}

/* The key of an `extern "C"` function is its name, as in C. */
static const char *key_of(Reading *reading, CXCursor cursor, const char *name)
{
    const char *usr =
        reading->unit->is_cxx ? take_string(reading->arena, clang_getCursorUSR(cursor)) : "";
    return !*usr || (starts_with(usr, "c:@F@") && equal(usr + strlen("c:@F@"), name)) ? name : usr;
}

static Function function_at(Reading *reading, CXCursor cursor)
{
    const char *name = take_string(reading->arena, clang_getCursorSpelling(cursor));
    return (Function){.name = name,
                      .key = key_of(reading, cursor, name),
                      .is_external = clang_getCursorLinkage(cursor) == CXLinkage_External,
                      .is_member = cursor.kind != CXCursor_FunctionDecl,
                      .is_broken = clang_isInvalidDeclaration(cursor),
                      .native = keep_cursor(reading->arena, cursor)};
}

/* An attribute can be read only from the declaration that it is written on. */
static bool may_inherit_attribute(Reading *reading, CXCursor function)
{
    return has_other_attributes(function) &&
           !clang_equalCursors(function, clang_getCanonicalCursor(function)) &&
           !is_in_foreign_header(reading, clang_getCursorLocation(function));
}

/* A guest meets the functions of its preamble only in calls. */
static void complete_callee(Reading *reading, CXCursor function, Function *callee)
{
    Function *known = unit_function(reading->unit, callee->key);
    if (!(known && known->op) && (markers_on(reading->arena, function).count > 0 ||
                                  may_inherit_attribute(reading, function)))
        reading->lacks_declaration = true;

    CXCursor definition = clang_getCursorDefinition(function);
    CXSourceLocation location = clang_getCursorLocation(definition);
    if (clang_Cursor_isNull(definition) || definition_of(known) ||
        is_in_foreign_header(reading, location))
        return;
    Span span = read_token(reading, location);
    if (!span.source || span.source->is_system)
        return;
    *callee = function_at(reading, definition);
    callee->span = span;
    callee->is_definition = true;
    reading->lacks_declaration |= known != NULL;
}

const char *read_callee(Reading *reading, CXCursor function)
{
    const void *declaration = function.data[0];
    const Function *known =
        map_get_bytes(&reading->callees, (const void *)&declaration, sizeof declaration);
    if (known)
        return known->key;
    Function callee = function_at(reading, function);
    if (reading->request.is_guest)
        complete_callee(reading, function, &callee);
    if (!unit_function(reading->unit, callee.key))
        unit_add_callee(reading->unit, &callee);
    map_put_bytes(reading->arena, &reading->callees, (const void *)&declaration, sizeof declaration,
                  unit_function(reading->unit, callee.key));
    return callee.key;
}

static enum CXChildVisitResult add_marker(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    CursorList *markers = data;
    if (cursor.kind == CXCursor_AnnotateAttr)
        PUSH(markers->arena, markers->cursors, cursor);
    return clang_isAttribute(cursor.kind) ? CXChildVisit_Continue : CXChildVisit_Break;
}

/* A declaration's attributes are its first children. */
Cursors markers_on(Arena *arena, CXCursor declaration)
{
    CursorList markers = {.arena = arena};
    if (clang_Cursor_hasAttrs(declaration))
        clang_visitChildren(declaration, add_marker, &markers);
    return markers.cursors;
}

static void read_function(Reading *reading, CXCursor cursor)
{
    CXSourceLocation location = clang_getCursorLocation(cursor);
    bool is_system = is_in_foreign_header(reading, location);
    if (is_system && !reading->unit->profile)
        return;
    Cursors markers = markers_on(reading->arena, cursor);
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

static void read_foreign_view(Reading *reading, CXCursor marked)
{
    CXFile header = file_of(clang_getCursorLocation(marked));
    Cursors siblings = children_of(reading->arena, clang_getCursorLexicalParent(marked));
    EACH (each, siblings) {
        if (clang_equalCursors(*each, marked))
            break;
        CXSourceLocation location = clang_getCursorLocation(*each);
        if (each->kind != CXCursor_FunctionDecl || file_of(location) != header ||
            !clang_isCursorDefinition(*each))
            continue;
        Function read = function_at(reading, *each);
        read.span = read_token(reading, location);
        read.is_definition = true;
        if (!definition_of(unit_function(reading->unit, read.key)))
            unit_add_function(reading->unit, &read);
    }
}

static void read_markers(Reading *reading, CXCursor cursor)
{
    Unit *unit = reading->unit;
    size_t known_types = unit->tensor_types.count;
    Cursors markers = markers_on(reading->arena, cursor);
    EACH (marker, markers) {
        const Type *type = cursor.kind == CXCursor_TypedefDecl
                               ? read_type(reading, clang_getTypedefDeclUnderlyingType(cursor))
                               : NULL;
        const char *text = take_string(reading->arena, clang_getCursorSpelling(*marker));
        unit_mark(unit, text, type, read_token(reading, clang_getCursorLocation(*marker)));
        if (cursor.kind == CXCursor_ParmDecl)
            PUSH(reading->arena, reading->failure_markers, text);
    }
    if (unit->tensor_types.count > known_types && has_foreign_view(&LAST(unit->tensor_types)))
        read_foreign_view(reading, cursor);
}

typedef struct {
    Reading *reading;
    Function variable;
} LayoutSearch;

static enum CXChildVisitResult read_layout(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    LayoutSearch *search = data;
    Reading *reading = search->reading;
    if (cursor.kind != CXCursor_ParmDecl)
        return CXChildVisit_Recurse;
    Cursors markers = markers_on(reading->arena, cursor);
    EACH (marker, markers)
        unit_mark_layout(reading->unit, &search->variable,
                         take_string(reading->arena, clang_getCursorSpelling(*marker)),
                         read_type(reading, clang_getCursorType(cursor)),
                         read_token(reading, clang_getCursorLocation(*marker)));
    return CXChildVisit_Break;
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
    const char *variable = reading->unit->profile && cursor.kind == CXCursor_VarDecl
                               ? take_string(reading->arena, clang_getCursorSpelling(cursor))
                               : "";
    if (starts_with(variable, LAYOUT_PREFIX))
        clang_visitChildren(
            cursor, read_layout,
            &(LayoutSearch){reading,
                            {.name = variable, .native = keep_cursor(reading->arena, cursor)}});
    return equal(variable, MARKED_POINTER) || is_scope(reading, cursor) ? CXChildVisit_Recurse
                                                                        : CXChildVisit_Continue;
}

void read_declarations(Reading *reading)
{
    EACH (import, reading->imports)
        read_declaration(*import, clang_getNullCursor(), reading);
    clang_visitChildren(clang_getTranslationUnitCursor(reading->tu), read_declaration, reading);
}
