/* Looks for the ways in which a file could tell that it has loaded a bundle: see bundle.h. */
#include "libclang/bundle.h"
#include "libclang/reading.h"

/* A file of the project's, and how far it has been read. */
typedef struct {
    Source *source;
    Lexer lexer;
} OpenFile;

typedef struct {
    Reading *reading;
    const Bundle *bundle;
    bool *is_included;  /* by now, for each bundled file */
    VEC(OpenFile) open; /* each is included by the one before it */
    Map opened;         /* sources */
    Map cleared;        /* declarations */
    bool has_meddled;   /* with what the bundle's headers would have seen */
    bool can_tell;
} Audit;

static void include(Audit *audit, const BundledFile *file)
{
    if (!file || audit->is_included[file->number])
        return;
    audit->is_included[file->number] = true;
    audit->can_tell |= audit->has_meddled;
    EACH (next, file->includes)
        include(audit, *next);
}

static bool are_all_missing(const Audit *audit, const BundledFiles *files)
{
    EACH (file, *files) {
        if (audit->is_included[(*file)->number])
            return false;
    }
    return files->count > 0;
}

static const BundledWord *bundled_word(const Audit *audit, Token token)
{
    return token.kind == TOKEN_WORD ? map_get_bytes(&audit->bundle->words, token.text, token.size)
                                    : NULL;
}

static bool is_active(const Audit *audit, Source *source, Token token)
{
    return !source_inactive_at(audit->reading->arena, source, span_of_token(source, token).begin);
}

/* `lexer` is after the token. */
static bool uses_missing_header(const Audit *audit, Token token, Lexer lexer)
{
    const BundledWord *word = bundled_word(audit, token);
    if (word && token_is(token, "std") && lexer_accept(&lexer, "::")) {
        word = bundled_word(audit, lexer_next(&lexer));
        return word && are_all_missing(audit, &word->importers);
    }
    return word && are_all_missing(audit, &word->definers);
}

static void audit_directive(Audit *audit, Source *source, Token directive)
{
    Lexer lexer = lexer_in_directive(directive);
    Token name = lexer_next(&lexer), first = lexer_peek(&lexer);

    /* The test that skips a branch counts as part of it. */
    bool is_test = is_one_of(token_string(audit->reading->arena, name),
                             "if ifdef ifndef elif elifdef elifndef");
    if ((!is_test && !is_active(audit, source, directive)) || token_is(first, "<"))
        return;
    if (token_is(name, "define") || token_is(name, "undef"))
        audit->has_meddled |= bundled_word(audit, first) != NULL;
    audit->has_meddled |= token_is(name, "pragma") && token_is(first, "pack");
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer))
        audit->can_tell |= uses_missing_header(audit, token, lexer);
}

static void audit_text(Audit *audit, OpenFile *file, size_t until)
{
    while (file->lexer.next < file->source->text + until) {
        Token token = lexer_next(&file->lexer);
        if (token.kind == TOKEN_DIRECTIVE)
            audit_directive(audit, file->source, token);
        else if (uses_missing_header(audit, token, file->lexer))
            audit->can_tell |= is_active(audit, file->source, token);
    }
}

/* A file is read where it is first included, which is where it has the fewest headers. */
static void open_file(Audit *audit, Source *source)
{
    Arena *arena = audit->reading->arena;
    if (source && !source->is_system && map_add(arena, &audit->opened, source->path))
        PUSH(arena, audit->open, (OpenFile){source, lexer_for(source)});
}

static void close_files(Audit *audit, size_t kept)
{
    for (; audit->open.count > kept; audit->open.count--)
        audit_text(audit, &LAST(audit->open), LAST(audit->open).source->size);
}

static void audit_inclusion(Audit *audit, CXCursor directive)
{
    const Map *sources = &audit->reading->sources_by_file;
    CXSourceLocation location = clang_getCursorLocation(directive);
    CXFile includer = file_of(location), included = clang_getIncludedFile(directive);
    const Source *source = MAP_GET(sources, includer);
    size_t depth = audit->open.count;
    while (depth > 0 && audit->open.items[depth - 1].source != source)
        depth--;
    if (depth > 0) {
        close_files(audit, depth);
        audit_text(audit, &LAST(audit->open), offset_of(location) + 1);
    }
    include(audit, bundled_file(audit->bundle, included));
    open_file(audit, MAP_GET(sources, included));
}

static bool is_from_missing_header(const Audit *audit, CXCursor declaration)
{
    const BundledFile *file =
        bundled_file(audit->bundle, file_of(clang_getCursorLocation(declaration)));
    return file && !audit->is_included[file->number];
}

static void audit_reference(Audit *audit, CXCursor declaration)
{
    const void *identity = declaration.data[0];
    if (!clang_isDeclaration(declaration.kind) || MAP_GET(&audit->cleared, identity))
        return;
    MAP_SLOT(audit->reading->arena, &audit->cleared, identity, bool);
    audit->can_tell |= is_from_missing_header(audit, declaration) &&
                       is_from_missing_header(audit, clang_getCanonicalCursor(declaration));
}

static enum CXChildVisitResult audit_code(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Audit *audit = data;
    if (clang_isPreprocessing(cursor.kind) ||
        (parent.kind == CXCursor_TranslationUnit &&
         is_in_foreign_header(audit->reading, clang_getCursorLocation(cursor))))
        return CXChildVisit_Continue;
    if (clang_isReference(cursor.kind) || cursor.kind == CXCursor_DeclRefExpr ||
        cursor.kind == CXCursor_MemberRefExpr || cursor.kind == CXCursor_CallExpr)
        audit_reference(audit, clang_getCursorReferenced(cursor));
    else if (clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_ParmDecl)
        audit->can_tell |= is_from_missing_header(audit, clang_getCanonicalCursor(cursor));
    return audit->can_tell ? CXChildVisit_Break : CXChildVisit_Recurse;
}

static enum CXChildVisitResult audit_preprocessing(CXCursor cursor, CXCursor parent,
                                                   CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_InclusionDirective)
        audit_inclusion(data, cursor);
    return CXChildVisit_Continue;
}

bool bundle_changes_nothing(const Bundle *bundle, Reading *reading)
{
    Audit audit = {.reading = reading,
                   .bundle = bundle,
                   .is_included = NEW_ARRAY(reading->arena, bool, bundle->files.count)};
    CXCursor unit = clang_getTranslationUnitCursor(reading->tu);
    open_file(&audit, reading->unit->sources.items[0]);
    clang_visitChildren(unit, audit_preprocessing, &audit);

    bool lacks_some = false;
    for (size_t i = 0; i < bundle->files.count; i++)
        lacks_some |= !audit.is_included[i];
    if (lacks_some) {
        close_files(&audit, 0);
        clang_visitChildren(unit, audit_code, &audit);
    }
    return !audit.can_tell;
}
