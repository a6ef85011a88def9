#include "libclang/preamble.h"

#include <string.h>
#include <unistd.h>

#include "libclang/bundle.h"
#include "libclang/precompiled.h"
#include "libclang/reading.h"
#include "libclang/shared_ops.h"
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

size_t preamble_bundled_steps(Arena *arena, const ParseRequest *request)
{
    Opening opening = opening_of(arena, &request->main, SIZE_MAX);
    size_t steps = 0;
    for (; steps < opening.count; steps++) {
        const char *text = opening.items[steps].directives, *name = strchr(text, '<');
        if (!name || strchr(text, '\n') < name ||
            !is_bundled(request->flags->language,
                        copy_bytes(arena, name + 1, strcspn(name + 1, ">"))))
            break;
    }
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

static bool has_declarations(const Unit *unit)
{
    return unit->functions.count || unit->failure_value_count || unit->tensor_types.count;
}

static void record(Preamble *preamble, Unit *unit, bool shares_ops)
{
    Arena *arena = &preamble->arena;
    preamble->profile = copy_string(arena, unit->profile);
    preamble->is_disabled = unit->is_disabled;
    preamble->has_declarations = has_declarations(unit);
    Reading *reading = unit->native;
    if (!preamble->has_declarations || shares_ops)
        map_add_keys(arena, &preamble->names, read_global_names(reading));
    if (preamble->has_declarations && shares_ops)
        preamble->ops = shared_ops_of(arena, unit);
    EACH (marker, reading->failure_markers)
        PUSH(arena, preamble->failure_markers, copy_string(arena, *marker));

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
        (!has_own_headers(parsed.unit) && !has_declarations(parsed.unit)))
        return parsed;
    parsed_close(&parsed);
    request->skips_bodies = false;
    return parse(arena, request);
}

static Preamble *new_preamble(size_t includes)
{
    Arena arena = {0};
    Preamble *preamble = NEW(&arena, Preamble);
    *preamble = (Preamble){.arena = arena, .file = -1, .includes = includes};
    preamble->credit = NEW(&preamble->arena, atomic_int);
    return preamble;
}

static ParseRequest request_for(Arena *arena, const ParseRequest *user, const char *text)
{
    const char *path =
        path_join(arena, path_parent(arena, user->main.path), "check-op-params-preamble.h");
    return (ParseRequest){.flags = user->flags,
                          .main = {path, text, strlen(text)},
                          .unsaved = user->unsaved,
                          .skips_templates = user->skips_templates,
                          .is_for_preamble = true};
}

static Preamble *finish(Preamble *preamble, bool is_built)
{
    if (!is_built) {
        preamble_free(preamble);
        return NULL;
    }
    preamble->path = format_string(&preamble->arena, "/proc/self/fd/%d", preamble->file);
    return preamble;
}

Preamble *preamble_build(const ParseRequest *request, size_t includes, bool shares_ops)
{
    Arena scratch = {0};
    Preamble *preamble = new_preamble(includes);
    Text text = {.arena = &scratch};
    Opening opening = opening_of(&scratch, &request->main, includes);
    EACH (include, opening)
        text_add(&text, include->directives);
    text_add(&text, "#if __COUNTER__ != 0\n#error it has counted\n#endif\n");
    ParseRequest own = request_for(&scratch, request, text_string(&text));
    own.lacks_record = true;
    Parsed parsed = parse_opening(&scratch, &opening, &own);
    if (!parsed.problem)
        preamble->file = save_precompiled(&scratch, parsed.reading->tu);

    /* The tests would change the macros that are saved. And what #if skips comes only with a record
     * of every macro, which would slow each file that loads it. So either takes a second parse. */
    if (preamble->file >= 0 &&
        (add_state_tests(&text, parsed.reading->tu) || has_own_headers(parsed.unit))) {
        parsed_close(&parsed);
        own.is_for_preamble = own.lacks_record = false;
        own.main = (Buffer){own.main.path, text.data, text.size};
        parsed = parse(&scratch, &own);
    }
    bool is_built = preamble->file >= 0 && !parsed.problem;
    if (is_built)
        record(preamble, parsed.unit, shares_ops);
    parsed_close(&parsed);
    arena_free(&scratch);
    return finish(preamble, is_built);
}

Preamble *preamble_build_bundle(const ParseRequest *request, const Strings *headers)
{
    Arena scratch = {0};
    Preamble *preamble = new_preamble(0);
    ParseRequest own = request_for(&scratch, request, bundle_text(&scratch, headers));
    own.skips_bodies = true;
    Parsed parsed = parse(&scratch, &own);

    /* The flags may include a header, or put one of the project's in a standard one's place. */
    if (!parsed.problem && !has_own_headers(parsed.unit) && !parsed.unit->profile) {
        preamble->bundle = bundle_read(&preamble->arena, parsed.reading->tu);
        if (preamble->bundle->files.count > 0)
            preamble->file = save_precompiled(&scratch, parsed.reading->tu);
    }
    parsed_close(&parsed);
    arena_free(&scratch);
    return finish(preamble, preamble->file >= 0);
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

void preamble_note_outcome(const Preamble *preamble, bool has_held)
{
    *preamble->credit += has_held ? 1 : -1;
}

bool preamble_mostly_holds(const Preamble *preamble)
{
    enum { MOST_DEBT = 3 };
    return *preamble->credit > -MOST_DEBT;
}

void preamble_seed(const Preamble *preamble, Unit *unit, bool is_guest)
{
    for (size_t i = 0; is_guest && i < preamble->failure_markers.count; i++)
        unit_mark(unit, preamble->failure_markers.items[i], NULL, (Span){.begin = i});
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
