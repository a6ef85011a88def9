#include "libclang/imports.h"

const char *imports_text(Arena *arena, const Strings *names)
{
    Text text = {.arena = arena};
    text_add(&text, "#pragma clang system_header\nvoid cop_imports_(int");
    EACH (name, *names)
        text_format(&text, ", __typeof__(%s) *", *name);
    text_add(&text, ");\n");
    return text_string(&text);
}

static enum CXChildVisitResult add_import(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    CursorList *imports = data;
    if (cursor.kind != CXCursor_DeclRefExpr && cursor.kind != CXCursor_TypeRef)
        return CXChildVisit_Recurse;
    CXCursor last = clang_getCursorReferenced(cursor), first = clang_getCanonicalCursor(last);
    PUSH(imports->arena, imports->cursors, first);
    if (!clang_equalCursors(first, last))
        PUSH(imports->arena, imports->cursors, last);
    return CXChildVisit_Continue;
}

static enum CXChildVisitResult find_prototype(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind != CXCursor_FunctionDecl)
        return CXChildVisit_Continue;
    clang_visitChildren(cursor, add_import, data);
    return CXChildVisit_Break;
}

Cursors read_imports(Reading *reading)
{
    CursorList imports = {.arena = reading->arena};
    if (reading->request.imports.count > 0)
        clang_visitChildren(clang_getTranslationUnitCursor(reading->tu), find_prototype, &imports);
    return imports.cursors;
}
