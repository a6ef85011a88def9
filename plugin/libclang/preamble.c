#include "libclang/preamble.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "libclang/reading.h"
#include "support/file.h"
#include "support/path.h"

typedef struct {
    Text directives;
    size_t end; /* in the file */
    bool needs_folder;
} Opening;

/* Whether an include, given its first token, may be found in the file's own folder. */
static bool may_be_beside(Arena *arena, const Buffer *main, Token name)
{
    if (name.kind != TOKEN_STRING || name.size < 2)
        return !token_is(name, "<");
    return file_exists(format_string(arena, "%s/%.*s", path_parent(arena, main->path),
                                     (int)name.size - 2, name.text + 1));
}

static Opening opening_of(Arena *arena, const Buffer *main)
{
    Opening opening = {.directives.arena = arena};
    size_t bom = bom_size(main->text, main->size), kept = 0;
    Lexer lexer = lexer_over(main->text + bom, main->size - bom);
    for (Token token = lexer_next(&lexer); token.kind == TOKEN_DIRECTIVE;
         token = lexer_next(&lexer)) {
        Lexer words = lexer_in_directive(token);
        bool is_include = lexer_accept(&words, "include");
        if (!is_include && !lexer_accept(&words, "define") && !lexer_accept(&words, "undef"))
            break;
        text_append(&opening.directives, token.text, token.size);
        text_add(&opening.directives, "\n");
        if (is_include) {
            opening.needs_folder =
                opening.needs_folder || may_be_beside(arena, main, lexer_next(&words));
            opening.end = (size_t)(lexer.next - main->text);
            kept = opening.directives.size;
        }
    }
    opening.directives.size = kept;
    text_add(&opening.directives, "");
    return opening;
}

const char *preamble_key(Arena *arena, const ParseRequest *request)
{
    Opening opening = opening_of(arena, &request->main);
    if (opening.end == 0)
        return NULL;
    return format_string(arena, "%s\n\n%s\n%s", flags_key(arena, request->flags),
                         opening.needs_folder ? path_parent(arena, request->main.path) : "",
                         opening.directives.data);
}

const char *without_opening(Arena *arena, const Buffer *main)
{
    char *text = copy_bytes(arena, main->text, main->size);
    for (size_t i = opening_of(arena, main).end; i-- > 0;) {
        if (text[i] != '\n' && text[i] != '\r')
            text[i] = ' ';
    }
    return text;
}

static void record(Preamble *preamble, const Unit *unit)
{
    Arena *arena = &preamble->arena;
    preamble->profile = copy_string(arena, unit->profile);
    preamble->is_disabled = unit->is_disabled;
    preamble->has_declarations =
        unit->functions.count || unit->failure_values.count || unit->tensor_types.count;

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

static bool has_project_headers(const Unit *unit)
{
    for (size_t i = 1; i < unit->sources.count; i++) {
        if (!unit->sources.items[i]->is_system)
            return true;
    }
    return false;
}

/* libclang saves only to a path, so the file has one for a moment. */
static int save(Arena *arena, CXTranslationUnit tu)
{
    const char *parent = getenv("TMPDIR");
    char *folder =
        format_string(arena, "%s/check-op-params-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder))
        return -1;
    const char *path = format_string(arena, "%s/preamble.pch", folder);
    int file = clang_saveTranslationUnit(tu, path, 0) == CXSaveError_None
                   ? open(path, O_RDONLY | O_CLOEXEC)
                   : -1;
    unlink(path);
    rmdir(folder);
    return file;
}

Preamble *preamble_build(const ParseRequest *request)
{
    Arena scratch = {0}, arena = {0};
    Preamble *preamble = NEW(&arena, Preamble);
    *preamble = (Preamble){.arena = arena, .file = -1};

    Opening opening = opening_of(&scratch, &request->main);
    ParseRequest own = {
        .flags = request->flags, .unsaved = request->unsaved, .is_for_preamble = true};
    own.main = (Buffer){path_join(&scratch, path_parent(&scratch, request->main.path),
                                  "check-op-params-preamble.h"),
                        opening.directives.data, opening.directives.size};

    Parsed parsed = parse(&scratch, &own);
    if (!parsed.problem)
        preamble->file = save(&scratch, parsed.reading->tu);

    /* What #if skips comes only with a record of every macro, which would slow each file that
     * loads it. So the project's own headers take a second parse. */
    if (preamble->file >= 0 && has_project_headers(parsed.unit)) {
        parsed_close(&parsed);
        own.is_for_preamble = false;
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

bool preamble_can_be_skipped(const Preamble *preamble, const Buffer *main)
{
    /* A length may name any constant, and a later include may bring a length. */
    Source rest = {.text = main->text, .size = main->size};
    Arena scratch = {0};
    size_t end = opening_of(&scratch, main).end;
    arena_free(&scratch);
    bool may_have_length = source_contains(&rest, "length") ||
                           memmem(main->text + end, main->size - end, "include", strlen("include"));
    EACH (source, preamble->sources)
        may_have_length =
            may_have_length || (!source->is_system && source_contains(source, "length"));
    return !preamble->has_declarations && !may_have_length;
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
