/* Checks a document as `check` would check its file. */
#include <string.h>

#include "contract/annotation.h"
#include "lsp/workspace.h"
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

void forget_includes(Document *document)
{
    forget_analysis(document);
    watch_clear(&document->includes);
    preamble_free(document->preamble);
    document->preamble = NULL;
    document->preamble_key = 0;
}

Settings settings_for(Workspace *workspace, const ParseRequest *request)
{
    return (Settings){.route = ROUTE_LINT,
                      .is_auto_injected = request->flags->is_auto_injected,
                      .configs = &workspace->configs};
}

static const Database *database_for(Workspace *workspace, Arena *scratch, const Document *document)
{
    Strings tried = {0};
    const char *path = database_find(scratch, path_parent(scratch, document->path), &tried);
    EACH (each, tried)
        watch_add(&workspace->settings, *each);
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

/* Copies, since another document may change while this one's unit is kept. */
static Buffers other_buffers(Arena *arena, const Workspace *workspace, const Document *document)
{
    Buffers buffers = {0};
    for (const Document *other = workspace->documents; other; other = other->next) {
        if (!equal(other->text.path, document->text.path))
            PUSH(arena, buffers,
                 (Buffer){copy_string(arena, other->path),
                          copy_bytes(arena, other->text.text, other->text.size), other->text.size});
    }
    return buffers;
}

static uint64_t key_of(Arena *arena, const ParseRequest *request)
{
    const char *key = preamble_key(arena, request);
    return key ? hash_bytes(key, strlen(key)) : 0;
}

/* The header that is missing may appear in one of them. */
static void watch_folders(Document *document, const ParseRequest *request)
{
    watch_add(&document->includes, path_parent(&document->analysis.arena, document->path));
    EACH (flag, request->flags->general) {
        if (**flag == '/')
            watch_add(&document->includes, *flag);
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

    Parsed parsed = parse(&analysis->arena, request);
    for (size_t i = 1; parsed.unit && i < parsed.unit->sources.count; i++)
        watch_add(&document->includes, parsed.unit->sources.items[i]->path);
    /* A header that relies on its includer for ours shows no op at all. */
    parsed.is_fatal = !parsed.unit || parsed.is_fatal ||
                      (parsed.problem && !parsed.unit->profile &&
                       source_contains(&document->text, ANNOTATION_MACRO "("));
    if (parsed.is_fatal) {
        project_add_failure(&analysis->project, parsed.problem);
        watch_folders(document, request);
    } else {
        Settings settings = settings_for(workspace, request);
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

void analyse(Workspace *workspace, Document *document)
{
    workspace_look_at_disk(workspace);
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
    EACH (path, workspace->configs.looked_for)
        watch_add(&workspace->settings, *path);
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
    document->preamble = preamble_build(request);
    document->preamble_key = key;
}
