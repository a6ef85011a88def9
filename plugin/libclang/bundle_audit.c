/* Looks for the ways in which a file could tell that it has loaded a bundle: see bundle.h. */
#include <string.h>

#include "libclang/bundle.h"
#include "libclang/reading.h"

/* A file of the project's, and how far it has been read. */
typedef struct {
    Source *source;
    Lexer lexer;
} OpenFile;

/* How many bundled files have been included where a stretch of a file's text starts. */
typedef struct {
    size_t offset, included;
} Stretch;

typedef VEC(Stretch) Stretches;

typedef struct {
    Reading *reading;
    const Bundle *bundle;
    size_t included;    /* bundled files, by now */
    size_t *turns;      /* for each of them, that count once it was included; or 0 */
    VEC(OpenFile) open; /* each is included by the one before it */
    Map stretches;      /* of each source that has been opened */
    Map cleared;        /* declarations */
    bool has_meddled;   /* with what the bundle's headers would have seen */
    bool can_tell;
} Audit;

static void include(Audit *audit, const BundledFile *file)
{
    if (!file || audit->turns[file->number])
        return;
    audit->turns[file->number] = ++audit->included;
    audit->can_tell |= audit->has_meddled;
    EACH (next, file->includes)
        include(audit, *next);
}

static bool are_all_missing(const Audit *audit, const BundledFiles *files)
{
    EACH (file, *files) {
        if (audit->turns[(*file)->number])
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

/* As in `#pragma pack(1)`, `_Pragma("pack(1)")`, or a macro that makes the latter. */
static bool may_pack(Token token, Lexer lexer)
{
    return token.kind == TOKEN_STRING ? starts_with(token.text, "\"pack")
                                      : token_is(token, "pack") && lexer_accept(&lexer, "(");
}

static void audit_words(Audit *audit, Lexer lexer)
{
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        audit->can_tell |= uses_missing_header(audit, token, lexer);
        audit->has_meddled |= may_pack(token, lexer);
    }
}

/* For the values of -D. */
static void audit_flags(Audit *audit)
{
    EACH (flag, audit->reading->request.flags->prelude)
        audit_words(audit, lexer_of(*flag + strcspn(*flag, "=")));
}

static void audit_directive(Audit *audit, Source *source, Token directive)
{
    Lexer lexer = lexer_in_directive(directive);
    Token name = lexer_next(&lexer), first = lexer_peek(&lexer);

    /* The test that skips a branch counts as part of it. */
    if ((!is_test_directive(name) && !is_active(audit, source, directive)) || token_is(first, "<"))
        return;
    if (token_is(name, "define") || token_is(name, "undef"))
        audit->has_meddled |= bundled_word(audit, first) != NULL;
    audit_words(audit, lexer);
}

static void audit_text(Audit *audit, OpenFile *file, size_t until)
{
    Stretches *stretches = map_get(&audit->stretches, file->source->path);
    PUSH(audit->reading->arena, *stretches,
         (Stretch){(size_t)(file->lexer.next - file->source->text), audit->included});
    while (file->lexer.next < file->source->text + until) {
        Token token = lexer_next(&file->lexer);
        if (token.kind == TOKEN_DIRECTIVE)
            audit_directive(audit, file->source, token);
        else if (uses_missing_header(audit, token, file->lexer))
            audit->can_tell |= is_active(audit, file->source, token);
        else
            audit->has_meddled |= may_pack(token, file->lexer);
    }
}

/* A file is read where it is first included, which is where it has the fewest headers. */
static void open_file(Audit *audit, Source *source)
{
    Arena *arena = audit->reading->arena;
    if (!source || source->is_system || map_get(&audit->stretches, source->path))
        return;
    map_put(arena, &audit->stretches, source->path, NEW(arena, Stretches));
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

/* Takes a definition or a use. The system's headers cooperate, in any order, through reserved
 * names. Of those, only a switch such as _GNU_SOURCE counts, where it is defined. */
static void audit_foreign_macro(Audit *audit, CXCursor macro)
{
    CXSourceLocation location = clang_getCursorLocation(macro);
    if (!clang_Location_isInSystemHeader(location))
        return;
    CXString spelling = clang_getCursorSpelling(macro);
    const char *name = clang_getCString(spelling);
    const BundledWord *word = starts_with(name, "__") ? NULL : map_get(&audit->bundle->words, name);
    bool shows = word && (macro.kind == CXCursor_MacroDefinition
                              ? word->is_tested
                              : *name != '_' && are_all_missing(audit, &word->definers));
    clang_disposeString(spelling);
    CXFile file = shows ? file_of(location) : NULL;
    if (!file || bundled_file(audit->bundle, file))
        return;
    audit->has_meddled |= macro.kind == CXCursor_MacroDefinition;
    audit->can_tell |= macro.kind == CXCursor_MacroExpansion;
}

static enum CXChildVisitResult audit_preprocessing(CXCursor cursor, CXCursor parent,
                                                   CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_InclusionDirective)
        audit_inclusion(data, cursor);
    else if (clang_isPreprocessing(cursor.kind))
        audit_foreign_macro(data, cursor);
    return CXChildVisit_Continue;
}

/* Where a file is included twice, it is not known which time the use is from. */
static size_t included_at(const Audit *audit, CXCursor use)
{
    Span span = read_expansion(audit->reading, clang_getCursorLocation(use));
    const Stretches *stretches = span.source && span.source->inclusions < 2
                                     ? map_get(&audit->stretches, span.source->path)
                                     : NULL;
    for (size_t i = stretches ? stretches->count : 0; i-- > 0;) {
        if (stretches->items[i].offset <= span.begin)
            return stretches->items[i].included;
    }
    return audit->included;
}

static bool is_missing_at(const Audit *audit, CXCursor declaration, CXCursor use)
{
    const BundledFile *file =
        bundled_file(audit->bundle, file_of(clang_getCursorLocation(declaration)));
    return file &&
           (!audit->turns[file->number] || audit->turns[file->number] > included_at(audit, use));
}

static void audit_reference(Audit *audit, CXCursor use)
{
    CXCursor declaration = clang_getCursorReferenced(use);
    const void *identity = declaration.data[0];
    if (!clang_isDeclaration(declaration.kind) || MAP_GET(&audit->cleared, identity))
        return;
    MAP_SLOT(audit->reading->arena, &audit->cleared, identity, bool);
    audit->can_tell |= is_missing_at(audit, declaration, use) &&
                       is_missing_at(audit, clang_getCanonicalCursor(declaration), use);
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
        audit_reference(audit, cursor);
    else if (clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_ParmDecl)
        audit->can_tell |= is_missing_at(audit, clang_getCanonicalCursor(cursor), cursor);
    return audit->can_tell ? CXChildVisit_Break : CXChildVisit_Recurse;
}

bool bundle_changes_nothing(const Bundle *bundle, Reading *reading)
{
    Audit audit = {.reading = reading,
                   .bundle = bundle,
                   .turns = NEW_ARRAY(reading->arena, size_t, bundle->files.count)};
    CXCursor unit = clang_getTranslationUnitCursor(reading->tu);
    audit_flags(&audit);
    open_file(&audit, reading->unit->sources.items[0]);
    clang_visitChildren(unit, audit_preprocessing, &audit);
    close_files(&audit, 0);
    clang_visitChildren(unit, audit_code, &audit);
    return !audit.can_tell;
}
