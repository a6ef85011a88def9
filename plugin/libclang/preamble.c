#include "libclang/preamble.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "contract/contract.h"
#include "libclang/reading.h"
#include "support/file.h"
#include "support/path.h"

/* An include, with the #define and #undef lines before it. */
typedef struct {
    const char *directives;
    size_t end; /* in the file */
    bool needs_folder, is_in_brackets;
} Include;

typedef VEC(Include) Opening;

/* Whether an include, given its first token, may be found in the file's own folder. */
static bool may_be_beside(Arena *arena, const Buffer *main, Token name)
{
    if (name.kind != TOKEN_STRING || name.size < 2)
        return !token_is(name, "<");
    return file_exists(format_string(arena, "%s/%.*s", path_parent(arena, main->path),
                                     (int)name.size - 2, name.text + 1));
}

static Opening opening_of(Arena *arena, const Buffer *main, size_t most_includes)
{
    Opening opening = {0};
    Text directives = {.arena = arena};
    size_t bom = bom_size(main->text, main->size);
    Lexer lexer = lexer_over(main->text + bom, main->size - bom);
    for (Token token = lexer_next(&lexer);
         token.kind == TOKEN_DIRECTIVE && opening.count < most_includes;
         token = lexer_next(&lexer)) {
        Lexer words = lexer_in_directive(token);
        bool is_include = lexer_accept(&words, "include");
        if (!is_include && !lexer_accept(&words, "define") && !lexer_accept(&words, "undef"))
            break;
        text_append(&directives, token.text, token.size);
        text_add(&directives, "\n");
        if (is_include) {
            Token name = lexer_next(&words);
            PUSH(arena, opening,
                 (Include){text_string(&directives), (size_t)(lexer.next - main->text),
                           may_be_beside(arena, main, name), token_is(name, "<")});
            directives = (Text){.arena = arena};
        }
    }
    return opening;
}

Strings preamble_steps(Arena *arena, const ParseRequest *request)
{
    Strings steps = {0};
    Opening opening = opening_of(arena, &request->main, SIZE_MAX);
    EACH (include, opening)
        PUSH(arena, steps,
             format_string(arena, "%s\n\n%s\n%s",
                           steps.count ? "" : flags_key(arena, request->flags),
                           include->needs_folder ? path_parent(arena, request->main.path) : "",
                           include->directives));
    return steps;
}

const char *without_opening(Arena *arena, const Buffer *main, const Preamble *preamble)
{
    char *text = copy_bytes(arena, main->text, main->size);
    Opening opening = opening_of(arena, main, preamble->includes);
    for (size_t i = opening.count ? LAST(opening).end : 0; i-- > 0;) {
        if (text[i] != '\n' && text[i] != '\r')
            text[i] = ' ';
    }
    return text;
}

static size_t count_declarations(const Op *op)
{
    size_t count = 0;
    for (const Function *function = op->first; function; function = function->next)
        count++;
    return count;
}

static void record_ops(Preamble *preamble, Unit *unit)
{
    EACH (op, unit->ops) {
        if ((*op)->definition || !resolution_of(unit, *op)->contract)
            continue;
        SharedOp *shared = NEW(&preamble->arena, SharedOp);
        shared->declarations = count_declarations(*op);
        map_put(&preamble->arena, &preamble->ops, (*op)->first->key, shared);
    }
    Reading *reading = unit->native;
    EACH (name, reading->asked)
        PUSH(&preamble->arena, preamble->used_names,
             (UsedName){copy_string(&preamble->arena, *name), count_globals_named(reading, *name)});
}

bool preamble_keeps_meaning(const Preamble *preamble, const Unit *unit)
{
    EACH (used, preamble->used_names) {
        if (count_globals_named(unit->native, used->name) != used->declarations)
            return false;
    }
    return true;
}

SharedOp *preamble_op(const Preamble *preamble, const Op *op)
{
    SharedOp *shared = preamble ? map_get(&preamble->ops, op->first->key) : NULL;
    return shared && shared->declarations == count_declarations(op) ? shared : NULL;
}

static void record(Preamble *preamble, Unit *unit)
{
    Arena *arena = &preamble->arena;
    record_ops(preamble, unit);
    preamble->profile = copy_string(arena, unit->profile);
    preamble->is_disabled = unit->is_disabled;
    preamble->has_declarations =
        unit->functions.count || unit->failure_value_count || unit->tensor_types.count;
    if (!preamble->has_declarations)
        map_add_keys(arena, &preamble->names, read_global_names(unit->native));

    /* The first source is the opening itself. */
    for (size_t i = 1; i < unit->sources.count; i++) {
        const Source *source = unit->sources.items[i];
        Source copy = {.path = copy_string(arena, source->path),
                       .text = copy_bytes(arena, source->text, source->size),
                       .size = source->size,
                       .is_system = source->is_system,
                       .inclusions = source->inclusions};
        EACH (extent, source->skipped)
            PUSH(arena, copy.skipped, *extent);
        PUSH(arena, preamble->sources, copy);
    }
}

/* Clang ends the program if a write fails, so the room is tried first. Its file is smaller than the
 * memory that the unit takes. */
static bool has_room(const char *path, CXTranslationUnit tu)
{
    off_t size = MIB;
    CXTUResourceUsage usage = clang_getCXTUResourceUsage(tu);
    for (unsigned i = 0; i < usage.numEntries; i++)
        size += (off_t)usage.entries[i].amount;
    clang_disposeCXTUResourceUsage(usage);

    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    bool fits = file >= 0 && posix_fallocate(file, 0, size) == 0;
    if (file >= 0)
        close(file);
    unlink(path);
    return fits;
}

/* libclang saves only to a path, so the file has one for a moment. */
static int save(Arena *arena, CXTranslationUnit tu)
{
    const char *folder = make_temporary_folder(arena);
    if (!folder)
        return -1;
    const char *path = format_string(arena, "%s/preamble.pch", folder);
    int file = has_room(path, tu) && clang_saveTranslationUnit(tu, path, 0) == CXSaveError_None
                   ? open(path, O_RDONLY | O_CLOEXEC)
                   : -1;
    unlink(path);
    rmdir(folder);
    return file;
}

typedef struct {
    CXTranslationUnit tu;
    Text *tests;
    Map pushed; /* macros */
} StateSearch;

static void test_pushed_macro(StateSearch *search, Lexer after_word)
{
    Arena *arena = search->tests->arena;
    if (!lexer_accept(&after_word, "("))
        return; /* A comment speaks of it. */
    lexer_accept(&after_word, "\\");
    Token literal = lexer_next(&after_word);
    if (literal.kind != TOKEN_STRING) {
        text_add(search->tests, "#error a macro pushes macros\n");
        return;
    }
    Lexer inner = lexer_over(literal.text + 1, literal.size - 1);
    const char *name = token_string(arena, lexer_next(&inner));
    if (map_add(arena, &search->pushed, name))
        text_format(search->tests,
                    "#undef %s\n#define %s 91827\n#pragma pop_macro(\"%s\")\n"
                    "#if %s != 91827\n#error it is still pushed\n#endif\n",
                    name, name, name, name);
}

static void search_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    (void)stack, (void)depth;
    static const char WORD[] = "push_macro";
    StateSearch *search = data;
    Source source = {0};
    source.text = clang_getFileContents(search->tu, file, &source.size);
    if (!source.text)
        return;
    if (source_contains(&source, "__BASE_FILE__"))
        text_add(search->tests, "#error it names the file that includes it\n");
    const char *end = source.text + source.size;
    for (const char *at = source.text; (at = memmem(at, (size_t)(end - at), WORD, strlen(WORD)));) {
        at += strlen(WORD);
        test_pushed_macro(search, lexer_over(at, (size_t)(end - at)));
    }
}

/* Adds directives that fail if the opening has left a macro pushed, or may depend on the file that
 * it opens. Returns whether it needs any. */
static bool add_state_tests(Text *text, CXTranslationUnit tu)
{
    size_t before = text->size;
    StateSearch search = {.tu = tu, .tests = text};
    clang_getInclusions(tu, search_file, &search);
    return text->size > before;
}

static bool has_own_headers(const Unit *unit)
{
    for (size_t i = 1; i < unit->sources.count; i++) {
        if (!unit->sources.items[i]->is_system)
            return true;
    }
    return false;
}

/* Bodies are skipped if the opening may be all system headers, and read after all if it is not. */
static Parsed parse_opening(Arena *arena, const Opening *opening, ParseRequest *request)
{
    request->skips_bodies = true;
    EACH (include, *opening)
        request->skips_bodies = request->skips_bodies && include->is_in_brackets;
    Parsed parsed = parse(arena, request);
    if (!request->skips_bodies || parsed.problem ||
        (!has_own_headers(parsed.unit) && parsed.unit->functions.count == 0))
        return parsed;
    parsed_close(&parsed);
    request->skips_bodies = false;
    return parse(arena, request);
}

Preamble *preamble_build(const ParseRequest *request, size_t includes)
{
    Arena scratch = {0}, arena = {0};
    Preamble *preamble = NEW(&arena, Preamble);
    *preamble = (Preamble){.arena = arena, .file = -1, .includes = includes};

    Text text = {.arena = &scratch};
    Opening opening = opening_of(&scratch, &request->main, includes);
    EACH (include, opening)
        text_add(&text, include->directives);
    text_add(&text, "#if __COUNTER__ != 0\n#error it has counted\n#endif\n");
    ParseRequest own = {.flags = request->flags,
                        .unsaved = request->unsaved,
                        .skips_templates = request->skips_templates,
                        .is_for_preamble = true};
    own.main = (Buffer){path_join(&scratch, path_parent(&scratch, request->main.path),
                                  "check-op-params-preamble.h"),
                        text.data, text.size};
    Parsed parsed = parse_opening(&scratch, &opening, &own);
    if (!parsed.problem)
        preamble->file = save(&scratch, parsed.reading->tu);

    /* The tests would change the macros that are saved. And what #if skips comes only with a record
     * of every macro, which would slow each file that loads it. So either takes a second parse. */
    if (preamble->file >= 0 &&
        (add_state_tests(&text, parsed.reading->tu) || has_own_headers(parsed.unit))) {
        parsed_close(&parsed);
        own.is_for_preamble = false;
        own.main = (Buffer){own.main.path, text.data, text.size};
        parsed = parse(&scratch, &own);
    }
    bool is_built = preamble->file >= 0 && !parsed.problem;
    if (is_built)
        record(preamble, parsed.unit);
    parsed_close(&parsed);
    arena_free(&scratch);

    if (!is_built) {
        preamble_free(preamble);
        return NULL;
    }
    preamble->path = format_string(&preamble->arena, "/proc/self/fd/%d", preamble->file);
    return preamble;
}

void preamble_free(Preamble *preamble)
{
    if (!preamble)
        return;
    if (preamble->file >= 0)
        close(preamble->file);
    Arena arena = preamble->arena;
    arena_free(&arena);
}

void preamble_seed(const Preamble *preamble, Unit *unit)
{
    unit->profile = preamble->profile;
    unit->is_disabled = preamble->is_disabled;
    EACH (kept, preamble->sources) {
        Source *source = unit_add_source(unit, kept->path, kept->text, kept->size);
        source->is_system = kept->is_system;
        source->inclusions += kept->inclusions;
        EACH (extent, kept->skipped)
            PUSH(unit->arena, source->skipped, *extent);
    }
}
