/* Reads the names outside functions, the first time that an annotation uses one. */
#include <string.h>

#include "libclang/preamble.h"
#include "libclang/reading.h"
#include "model/globals.h"

typedef struct {
    Reading *reading;
    const char *scope;
    const char *enum_scope; /* where the enumerators in hand are seen too, or NULL */
    bool adds_preamble;     /* only its names are wanted: the rest has been read */
    bool is_import;
} Scope;

static enum CXChildVisitResult add_global(CXCursor cursor, CXCursor parent, CXClientData data);

/* "a::b::" for b in a. In C there is one scope. */
static const char *scope_opened_by(Reading *reading, CXCursor cursor)
{
    if (!reading->unit->is_cxx || !clang_isDeclaration(cursor.kind))
        return "";
    const char *outer = scope_opened_by(reading, clang_getCursorSemanticParent(cursor));
    const char *name = take_string(reading->arena, clang_getCursorSpelling(cursor));
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl)
        return outer;
    return format_string(reading->arena, "%s%s::", outer, is_word_character(*name) ? name : "?");
}

static void add(const Scope *scope, Global global)
{
    Reading *reading = scope->reading;
    global.scope = global.scope ? global.scope : scope->scope;
    global.comes_first = scope->adds_preamble;
    Map *counts = scope->is_import ? &reading->imported_names : &reading->global_names;
    ++*(size_t *)map_slot(reading->arena, counts, global.name, strlen(global.name), sizeof(size_t));
    unit_add_global(reading->unit, global);
}

static Node *node_for(Reading *reading, NodeKind kind, CXCursor declaration)
{
    Node *node = NEW(reading->arena, Node);
    *node = (Node){.kind = kind, .native = keep_cursor(reading->arena, declaration)};
    return node;
}

static bool is_tag(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl ||
           cursor.kind == CXCursor_ClassDecl || cursor.kind == CXCursor_EnumDecl;
}

static size_t defaults_of(const Reading *reading, CXCursor declaration)
{
    size_t count = 0;
    for (int i = 0; reading->unit->is_cxx && i < clang_Cursor_getNumArguments(declaration); i++)
        count += !clang_Cursor_isNull(
            clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(declaration, (unsigned)i)));
    return count;
}

/* Adds what a declaration declares, to the scope in hand even if it is another's. */
static void add_declared(const Scope *scope, CXCursor cursor, const char *name)
{
    Reading *reading = scope->reading;
    if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl ||
        is_tag(cursor)) {
        CXCursor named =
            clang_getTypeDeclaration(clang_getCanonicalType(clang_getCursorType(cursor)));
        add(scope, (Global){.kind = is_tag(cursor) ? GLOBAL_TAG : GLOBAL_TYPEDEF,
                            .name = name,
                            .inner = is_tag(named) ? scope_opened_by(reading, named) : NULL,
                            .node = node_for(reading, NODE_UNKNOWN, cursor)});
    } else if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_EnumConstantDecl ||
               is_function(cursor)) {
        Global global = {.name = name,
                         .identity = starts_with(name, LAYOUT_PREFIX) ? cursor.data[0] : NULL,
                         .node = node_for(reading, NODE_NAME, cursor),
                         .defaults = defaults_of(reading, cursor)};
        add(scope, global);
        global.scope = scope->enum_scope;
        if (global.scope && !equal(global.scope, scope->scope))
            add(scope, global);
    }
}

static void add_function(const Scope *scope, CXCursor cursor, const char *name)
{
    Reading *reading = scope->reading;
    add(scope, (Global){.scope = scope_opened_by(reading, clang_getCursorSemanticParent(cursor)),
                        .name = name,
                        .identity = cursor.data[0],
                        .defaults = defaults_of(reading, cursor),
                        .node = node_for(reading, NODE_NAME, cursor)});
}

/* The namespace that a `using namespace` or an alias names, through other aliases. */
static CXCursor namespace_named_by(Arena *arena, CXCursor cursor)
{
    while (cursor.kind == CXCursor_UsingDirective || cursor.kind == CXCursor_NamespaceAlias) {
        Cursors parts = children_of(arena, cursor);
        cursor = parts.count ? clang_getCursorReferenced(LAST(parts)) : clang_getNullCursor();
    }
    return cursor;
}

static void add_members(const Scope *scope, CXCursor cursor, const char *name)
{
    Scope inner = {scope->reading, scope_opened_by(scope->reading, cursor), NULL,
                   scope->adds_preamble, scope->is_import};
    if (cursor.kind == CXCursor_EnumDecl && !clang_EnumDecl_isScoped(cursor))
        inner.enum_scope = scope->scope;
    if (cursor.kind == CXCursor_Namespace && *name)
        add(scope, (Global){.kind = GLOBAL_NAMESPACE, .name = name, .inner = inner.scope});
    if (cursor.kind == CXCursor_Namespace && (!*name || clang_Cursor_isInlineNamespace(cursor)))
        add(scope, (Global){.kind = GLOBAL_USING, .name = "", .inner = inner.scope});
    clang_visitChildren(cursor, add_global, &inner);
}

static enum CXChildVisitResult add_global(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const Scope *scope = data;
    Reading *reading = scope->reading;
    if (scope->adds_preamble && parent.kind == CXCursor_TranslationUnit &&
        clang_Location_isFromMainFile(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl ||
        cursor.kind == CXCursor_FriendDecl)
        return CXChildVisit_Recurse;
    if (!clang_isDeclaration(cursor.kind))
        return CXChildVisit_Continue;

    const char *name = take_string(reading->arena, clang_getCursorSpelling(cursor));
    if (is_function(cursor)) {
        add_function(scope, cursor, name);
    } else if (cursor.kind == CXCursor_UsingDirective || cursor.kind == CXCursor_NamespaceAlias) {
        bool is_alias = cursor.kind == CXCursor_NamespaceAlias;
        add(scope, (Global){.kind = is_alias ? GLOBAL_NAMESPACE : GLOBAL_USING,
                            .name = is_alias ? name : "",
                            .inner = scope_opened_by(reading,
                                                     namespace_named_by(reading->arena, cursor))});
    } else if (cursor.kind == CXCursor_UsingDeclaration) {
        CXCursor all = clang_getCursorReferenced(cursor);
        for (unsigned i = 0; i < clang_getNumOverloadedDecls(all); i++)
            add_declared(scope, clang_getOverloadedDecl(all, i), name);
    } else if (is_word_character(*name)) {
        add_declared(scope, cursor, name);
    }
    if (is_tag(cursor) || cursor.kind == CXCursor_Namespace)
        add_members(scope, cursor, name);
    return CXChildVisit_Continue;
}

const Map *read_global_names(Reading *reading)
{
    if (!reading->has_globals) {
        Scope scope = {.reading = reading, .scope = "", .is_import = true};
        EACH (import, reading->imports)
            add_global(*import, clang_getNullCursor(), &scope);
        scope.is_import = false;
        clang_visitChildren(clang_getTranslationUnitCursor(reading->tu), add_global, &scope);
    }
    reading->has_globals = true;
    return &reading->global_names;
}

size_t count_globals_named(Reading *reading, const char *name)
{
    const size_t *count = map_get(read_global_names(reading), name);
    return count ? *count : 0;
}

void read_globals(Unit *unit, const char *name)
{
    Reading *reading = unit->native;
    read_global_names(reading);
    const Preamble *preamble = reading->request.preamble;
    if (!reading->skips_preamble || !map_get(&preamble->names, name))
        return;
    if (reading->request.is_guest)
        reading->lacks_declaration |= !map_get(&reading->imported_names, name);
    else if (!reading->whole_index &&
             run_clang(reading, true, &reading->whole_index, &reading->whole_tu) == CXError_Success)
        clang_visitChildren(clang_getTranslationUnitCursor(reading->whole_tu), add_global,
                            &(Scope){.reading = reading, .scope = "", .adds_preamble = true});
}

const void *read_identity(const Function *function)
{
    return ((const CXCursor *)function->native)->data[0];
}

const char *read_scope(Unit *unit, const Function *function)
{
    const char *scope = "";
    for (CXCursor outer = clang_getCursorSemanticParent(*(const CXCursor *)function->native);
         !clang_isInvalid(outer.kind); outer = clang_getCursorSemanticParent(outer)) {
        if (outer.kind == CXCursor_Namespace && !clang_Cursor_isAnonymous(outer))
            scope = format_string(unit->arena, "%s::%s",
                                  take_string(unit->arena, clang_getCursorSpelling(outer)), scope);
    }
    return scope;
}
