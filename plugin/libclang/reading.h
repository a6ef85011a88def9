/* What the files that read a translation unit share. */
#ifndef LIBCLANG_READING_H
#define LIBCLANG_READING_H

#include <clang-c/Index.h>

#include "libclang/parse.h"

typedef VEC(CXCursor) Cursors;

typedef struct Reading {
    Arena *arena;
    Unit *unit;
    ParseRequest request;
    CXIndex index;
    CXTranslationUnit tu;

    /* Visiting a preamble's declarations is slow, and is left out if it declares nothing of the
     * project's. Should a rule ask for one of its names, the file is parsed again, whole. */
    bool skips_preamble;
    CXIndex whole_index;
    CXTranslationUnit whole_tu;

    Cursors imports; /* of a guest */
    Map imported_names;
    bool lacks_declaration; /* a guest has needed one that it did not import */
    Strings failure_markers;

    Map own_system_files; /* whether each is the project's */
    Map sources_by_file, types, fields, callees, initializers;
    Map global_names; /* of size_t: how often each is declared */
    bool has_globals;
    Source *preprocessed; /* the text that was parsed, if places are to be found in other files */
    Map line_indexes;     /* see read_preprocessed.c */
    Map matched_markers;  /* by offset in that text */
} Reading;

/* What a visitor collects. */
typedef struct {
    Arena *arena;
    Cursors cursors;
} CursorList;

/* Copies and disposes. */
const char *take_string(Arena *arena, CXString string);

enum CXErrorCode run_clang(Reading *reading, bool visits_preamble, CXIndex *index,
                           CXTranslationUnit *tu);
const CXCursor *keep_cursor(Arena *arena, CXCursor cursor);
Cursors children_of(Arena *arena, CXCursor cursor);

/* read_places.c */
bool is_in_foreign_header(Reading *reading, CXSourceLocation location);
void read_sources(Reading *reading);
Span read_token(Reading *reading, CXSourceLocation location);
Span read_expansion(Reading *reading, CXSourceLocation location);
Span read_extent(Reading *reading, CXCursor cursor);
size_t offset_of(CXSourceLocation location);
CXFile file_of(CXSourceLocation location);

/* read_preprocessed.c */
Span original_token(Reading *reading, CXSourceLocation location);
void read_unmatched_markers(Reading *reading);

/* read_types.c */
const Type *read_type(Reading *reading, CXType written);
Fields read_fields(Unit *unit, const Type *type);
Enumerators read_enumerators(Unit *unit, const Type *type);
const char *read_scope(Unit *unit, const Function *function);

/* read_addresses.c */
void read_addressed_functions(Unit *unit, Map *names);

/* read_declarations.c */
bool is_function(CXCursor cursor);
Cursors markers_on(Arena *arena, CXCursor declaration);
void read_declarations(Reading *reading);
const char *read_callee(Reading *reading, CXCursor function);

/* read_signatures.c */
void read_signature(Unit *unit, const Function *function, Signature *signature);
bool has_attribute(Arena *arena, CXCursor declaration, const char *name);
bool has_other_attributes(CXCursor declaration); /* than markers; inherited ones count */
CXCursor body_cursor(const Function *definition);

/* read_globals.c */
const Map *read_global_names(Reading *reading);
size_t count_globals_named(Reading *reading, const char *name);
void read_globals(Unit *unit, const char *name);
const void *read_identity(const Function *function);

/* read_bodies.c */
Node *read_body(Unit *unit, const Function *function);
bool has_no_stub_or_op_call(Unit *unit, const Function *function);
Node *read_initializer(Unit *unit, const Node *name);

/* read_spelling.c */
void read_operator(Reading *reading, Node *node);
bool read_header(Reading *reading, Node *statement);

/* read_expressions.c */
void read_details(Unit *unit, Node *node);
Span read_span(Unit *unit, const Node *node);

#endif
