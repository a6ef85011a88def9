#include "libclang/bundle.h"

#include <string.h>

#include "libclang/reading.h"

/* Without the C headers, which are cheap, and some that a version of the language may refuse. */
static const char CXX_HEADERS[] =
    "algorithm any array atomic bitset charconv chrono cmath complex condition_variable deque "
    "exception execution filesystem format forward_list fstream functional future iomanip ios "
    "iostream istream iterator limits list locale map memory mutex numeric optional ostream queue "
    "random ranges regex set shared_mutex span sstream stack stdexcept string string_view thread "
    "tuple type_traits unordered_map unordered_set utility valarray variant vector";

/* Sources name the intrinsics of every target, so the flags must show which they will get. */
static const struct {
    const char *name, *macro;
} INTRINSICS[] = {{"immintrin.h", "__SSE3__"}, {"arm_neon.h", "__ARM_NEON"}};

static const char *macro_for_intrinsics(const char *name)
{
    for (size_t i = 0; i < COUNT(INTRINSICS); i++) {
        if (equal(name, INTRINSICS[i].name))
            return INTRINSICS[i].macro;
    }
    return NULL;
}

bool is_bundled(const Language *language, const char *name)
{
    return macro_for_intrinsics(name) || (language->is_cxx && is_one_of(name, CXX_HEADERS));
}

const char *bundle_text(Arena *arena, const Strings *names)
{
    Text text = {.arena = arena};
    EACH (name, *names) {
        const char *macro = macro_for_intrinsics(*name);
        text_format(&text, "#if %s && __has_include(<%s>)\n#include <%s>\n#endif\n",
                    macro ? macro : "1", *name, *name);
    }
    return text_string(&text);
}

/* A CXFile is its unit's, but the device and the inode are the same in all. */
typedef struct {
    unsigned long long device, inode;
} FileKey;

static FileKey key_of(CXFile file)
{
    CXFileUniqueID id = {{0}};
    clang_getFileUniqueID(file, &id);
    return (FileKey){id.data[0], id.data[1]};
}

const BundledFile *bundled_file(const Bundle *bundle, CXFile file)
{
    FileKey key = key_of(file);
    return MAP_GET(&bundle->files, key);
}

typedef struct {
    Arena *arena;
    CXTranslationUnit tu;
    Bundle *bundle;
} BundleReader;

static BundledWord *add_word(const BundleReader *reader, const char *text, size_t size)
{
    return map_slot(reader->arena, &reader->bundle->words, text, size, sizeof(BundledWord));
}

bool is_test_directive(Token name)
{
    return name.kind == TOKEN_WORD &&
           (starts_with(name.text, "if") || starts_with(name.text, "elif"));
}

/* A bundled file's text, and what #if has skipped of it. */
typedef struct {
    const BundledFile *file;
    const char *text;
    const CXSourceRangeList *skipped;
} Header;

/* An #elif is made within the range that it goes on skipping. */
static bool is_made_test(const Header *header, Token directive)
{
    Lexer words = lexer_in_directive(directive);
    Token name = lexer_next(&words);
    size_t offset = (size_t)(directive.text - header->text);
    for (unsigned i = 0; starts_with(name.text, "if") && i < header->skipped->count; i++) {
        CXSourceRange range = header->skipped->ranges[i];
        if (offset_of(clang_getRangeStart(range)) < offset &&
            offset < offset_of(clang_getRangeEnd(range)))
            return false;
    }
    return is_test_directive(name);
}

static void read_words(const BundleReader *reader, const Header *header, Lexer lexer, bool is_test)
{
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_DIRECTIVE)
            read_words(reader, header, lexer_in_directive(token), is_made_test(header, token));
        if (token.kind != TOKEN_WORD)
            continue;
        add_word(reader, token.text, token.size)->is_tested |= is_test;
        if (token_is(token, "using") && lexer_accept(&lexer, "::")) {
            Token name = lexer_next(&lexer);
            BundledWord *word = add_word(reader, name.text, name.size);
            PUSH(reader->arena, word->importers, header->file);
        }
    }
}

static void read_file(CXFile included, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack;
    const BundleReader *reader = data;
    if (depth == 0 || bundled_file(reader->bundle, included))
        return;
    FileKey key = key_of(included);
    BundledFile *file = MAP_SLOT(reader->arena, &reader->bundle->files, key, BundledFile);
    file->number = reader->bundle->files.count - 1;
    size_t size = 0;
    const char *text = clang_getFileContents(reader->tu, included, &size);
    CXSourceRangeList *skipped = clang_getSkippedRanges(reader->tu, included);
    if (text)
        read_words(reader, &(Header){file, text, skipped}, lexer_over(text, size), false);
    clang_disposeSourceRangeList(skipped);
}

static BundledWord *add_name(const BundleReader *reader, CXCursor cursor)
{
    CXString spelling = clang_getCursorSpelling(cursor);
    const char *name = clang_getCString(spelling);
    BundledWord *word = add_word(reader, name, strlen(name));
    clang_disposeString(spelling);
    return word;
}

static void read_directive(const BundleReader *reader, CXCursor cursor)
{
    FileKey key = key_of(file_of(clang_getCursorLocation(cursor)));
    BundledFile *file = MAP_GET(&reader->bundle->files, key);
    if (file && cursor.kind == CXCursor_MacroDefinition) {
        BundledWord *word = add_name(reader, cursor);
        PUSH(reader->arena, word->definers, file);
    } else if (file) {
        PUSH(reader->arena, file->includes,
             bundled_file(reader->bundle, clang_getIncludedFile(cursor)));
    }
}

static enum CXChildVisitResult read_cursor(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_InclusionDirective || cursor.kind == CXCursor_MacroDefinition)
        read_directive(data, cursor);
    else if (clang_isDeclaration(cursor.kind) && cursor.kind != CXCursor_FieldDecl)
        add_name(data, cursor)->is_global = true;

    /* In C, what a struct declares is seen outside it. */
    bool is_open = cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl ||
                   cursor.kind == CXCursor_EnumDecl || cursor.kind == CXCursor_StructDecl ||
                   cursor.kind == CXCursor_UnionDecl;
    return is_open ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

const Bundle *bundle_read(Arena *arena, CXTranslationUnit tu)
{
    BundleReader reader = {arena, tu, NEW(arena, Bundle)};
    clang_getInclusions(tu, read_file, &reader);
    clang_visitChildren(clang_getTranslationUnitCursor(tu), read_cursor, &reader);
    return reader.bundle;
}

bool bundle_may_declare(const Bundle *bundle, NameSearch search)
{
    const char *outermost = *search.scope ? search.scope : search.name;
    const BundledWord *word = map_get_bytes(&bundle->words, outermost, strcspn(outermost, ":"));
    return word && word->is_global && map_get(&bundle->words, search.name);
}
