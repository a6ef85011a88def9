/* Checks a document as `check` would check its file. */
#include <string.h>

#include "contract/syntax/annotation.h"
#include "lsp/workspace.h"
#include "support/file.h"
#include "support/path.h"

void forget_analysis(Document *document)
{
    parsed_close(&document->analysis.parsed);
    arena_free(&document->analysis.project.arena);
    arena_free(&document->analysis.arena);
    document->analysis = (Analysis){0};
    document->is_stale = true;
    document->is_published = false;
}

static void forget_preamble(Document *document)
{
    preamble_free(document->preamble);
    document->preamble = NULL;
    document->preamble_key = 0;
}

void forget_includes(Document *document)
{
    forget_analysis(document);
    forget_preamble(document);
    watch_clear(&document->includes);
}

Settings editor_settings(Workspace *workspace, const ParseRequest *request)
{
    static RuleLevel analyze = {RULE_BODY_PREFIX "*", LEVEL_WARNING};
    return settings_for((Settings){.route = ROUTE_LINT,
                                   .offers_remedies = true,
                                   .default_levels = {&analyze, 1, 1},
                                   .configs = &workspace->configs},
                        request);
}

static const Database *database_for(Workspace *workspace, Arena *scratch, const Document *document)
{
    Strings tried = {0};
    int64_t start = watch_now();
    const char *path = database_find(scratch, path_parent(scratch, document->path), &tried);
    EACH (each, tried)
        watch_add_read(&workspace->settings, *each, start);
    Database *database = path ? map_get(&workspace->databases, path) : NULL;
    if (path && !database) {
        database = database_load(&workspace->arena, path);
        map_put(&workspace->arena, &workspace->databases, path, database);
    }
    return database;
}

/* Returns why the document cannot be checked, or NULL. */
static const char *plan(Workspace *workspace, Document *document)
{
    Arena *arena = &document->analysis.arena;
    const Config *config = config_for(&workspace->configs, document->text.path);
    if (config->problem || config_excludes(arena, config, document->text.path))
        return config->problem;
    const Database *database = database_for(workspace, arena, document);
    if (database && database->problem)
        return database->problem;
    Commands commands = database_commands(arena, database, document->path);
    return requests_for_file(arena, &workspace->toolchain, config, &commands,
                             (Buffer){document->path, document->text.text, document->text.size},
                             &document->analysis.requests);
}

static bool is_saved(const Document *document)
{
    Arena scratch = {0};
    Contents saved = file_read(&scratch, document->path, MAX_SOURCE_SIZE);
    bool is_same = !saved.problem && saved.size == document->text.size &&
                   memcmp(saved.data, document->text.text, saved.size) == 0;
    arena_free(&scratch);
    return is_same;
}

/* Copies, since another document may change while this one's unit is kept. One that is as on the
 * disk is left to Clang, which then opens it only if it is included. */
static Buffers other_buffers(Arena *arena, const Workspace *workspace, const Document *document)
{
    Buffers buffers = {0};
    for (const Document *other = workspace->documents; other; other = other->next) {
        if (!equal(other->text.path, document->text.path) && !is_saved(other))
            PUSH(arena, buffers,
                 (Buffer){copy_string(arena, other->path),
                          copy_bytes(arena, other->text.text, other->text.size), other->text.size});
    }
    return buffers;
}

static uint64_t key_of(Arena *arena, const ParseRequest *request)
{
    Strings steps = preamble_steps(arena, request);
    const char *key = join_strings(arena, &steps, "");
    return *key ? hash_bytes(key, strlen(key)) : 0;
}

/* The header that is missing may appear in one of them. */
static void watch_folders(Document *document, const ParseRequest *request, int64_t start)
{
    watch_add_read(&document->includes, path_parent(&document->analysis.arena, document->path),
                   start);
    EACH (flag, request->flags->general) {
        if (**flag == '/')
            watch_add_read(&document->includes, *flag, start);
    }
}

/* Clang's errors are left to clangd, unless one stops the parse. */
static void check_request(Workspace *workspace, Document *document, ParseRequest *request)
{
    Analysis *analysis = &document->analysis;
    bool is_first = request == analysis->requests.items;
    request->unsaved = other_buffers(&analysis->arena, workspace, document);
    if (document->preamble && key_of(&analysis->arena, request) == document->preamble_key)
        request->preamble = document->preamble;

    int64_t start = watch_now();
    Parsed parsed = parse(&analysis->arena, request);
    for (size_t i = 1; parsed.unit && i < parsed.unit->sources.count; i++)
        watch_add_read(&document->includes, parsed.unit->sources.items[i]->path, start);
    /* A header that relies on its includer for ours shows no op at all. */
    parsed.is_fatal = !parsed.unit || parsed.is_fatal ||
                      (parsed.problem && !parsed.unit->profile &&
                       source_contains(&document->text, ANNOTATION_MACRO "("));
    if (parsed.is_fatal) {
        project_add_failure(&analysis->project, parsed.problem);
        watch_folders(document, request, start);
    } else {
        Settings settings = editor_settings(workspace, request);
        Findings findings = check_unit(parsed.unit, &settings);
        project_add_unit(&analysis->project, parsed.unit, &settings, &findings);
    }
    if (is_first && !parsed.is_fatal) {
        analysis->parsed = parsed;
        analysis->source = parsed.unit->sources.items[0];
    } else {
        parsed_close(&parsed);
    }
}

/* A parse holds memory and descriptors. The document that was used longest ago gives up its own,
 * and its diagnostics stay as they were published. */
static void make_room(Workspace *workspace)
{
    enum { MOST_PARSES = 12 };
    size_t count = 0;
    Document *oldest = NULL;
    for (Document *document = workspace->documents; document; document = document->next) {
        count += document->last_use > 0;
        if (document->last_use > 0 && (!oldest || document->last_use < oldest->last_use))
            oldest = document;
    }
    if (count <= MOST_PARSES)
        return;
    bool was_published = oldest->is_published;
    forget_analysis(oldest);
    forget_preamble(oldest);
    oldest->is_published = was_published;
    oldest->wants_preamble = false;
    oldest->last_use = 0;
}

void analyse(Workspace *workspace, Document *document)
{
    workspace_look_at_disk(workspace);
    document->last_use = ++workspace->clock;
    make_room(workspace);
    if (!document->is_stale)
        return;
    document->is_stale = false;
    const char *problem = plan(workspace, document);
    if (problem) {
        project_add_failure(&document->analysis.project, problem);
        document->analysis.requests.count = 0;
    }
    EACH (request, document->analysis.requests)
        check_request(workspace, document, request);
    project_finish(&document->analysis.project);
}

void prepare_preamble(Document *document)
{
    Analysis *analysis = &document->analysis;
    ParseRequest *request = analysis->requests.items;
    document->wants_preamble = false;
    uint64_t key = analysis->parsed.unit ? key_of(&analysis->arena, request) : 0;
    if (key == 0 || key == document->preamble_key)
        return;

    /* The analysis in hand did not use the old one, since their keys differ. */
    preamble_free(document->preamble);
    document->preamble = preamble_build(request, SIZE_MAX, false);
    document->preamble_key = key;
}
