/* Finds the functions whose address is taken, as for a table of ops. */
#include "libclang/reading.h"

typedef struct {
    Reading *reading;
    Map *names;
    bool is_callee; /* the cursor in hand is the first part of a call, or only wraps that */
} Search;

/* A call's first child is what it calls, and the visit comes to that next. */
static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Search *search = data;
    if (parent.kind == CXCursor_TranslationUnit &&
        is_in_foreign_header(search->reading, clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    CXCursor named = cursor.kind == CXCursor_DeclRefExpr && !search->is_callee
                         ? clang_getCursorReferenced(cursor)
                         : clang_getNullCursor();
    if (named.kind == CXCursor_FunctionDecl)
        map_add(search->reading->arena, search->names,
                take_string(search->reading->arena, clang_getCursorSpelling(named)));
    search->is_callee = cursor.kind == CXCursor_CallExpr ||
                        (search->is_callee && (cursor.kind == CXCursor_UnexposedExpr ||
                                               cursor.kind == CXCursor_ParenExpr));
    return CXChildVisit_Recurse;
}

void read_addressed_functions(Unit *unit, Map *names)
{
    Reading *reading = unit->native;
    clang_visitChildren(clang_getTranslationUnitCursor(reading->tu), visit,
                        &(Search){reading, names, false});
}
