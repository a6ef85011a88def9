#include "lsp/workspace.h"

#include "libclang/engine.h"
#include "support/path.h"

static void watch_config(void *watch, const char *path)
{
    watch_add(watch, path);
}

static void open_configs(Workspace *workspace)
{
    configs_open(&workspace->configs, rule_id_at);
    workspace->configs.will_try = watch_config;
    workspace->configs.listener = &workspace->settings;
}

void workspace_open(Workspace *workspace)
{
    *workspace = (Workspace){0};
    engine_start();
    toolchain_open(&workspace->toolchain, engine_accepts);
    Arena *arena = &workspace->toolchain.arena;
    if (!equal(path_real(arena, "."), "/"))
        PUSH(arena, workspace->toolchain.project_roots, path_real(arena, "."));
    open_configs(workspace);
}

static void forget_settings(Workspace *workspace)
{
    configs_close(&workspace->configs);
    watch_clear(&workspace->settings);
    arena_free(&workspace->arena);
    workspace->databases = (Map){0};
}

void workspace_close(Workspace *workspace)
{
    while (workspace->documents)
        document_close(workspace, workspace->documents);
    forget_settings(workspace);
    toolchain_close(&workspace->toolchain);
}

void workspace_look_at_disk(Workspace *workspace)
{
    bool has_new_settings = watch_sees_change(&workspace->settings);
    for (Document *document = workspace->documents; document; document = document->next) {
        if (has_new_settings || watch_sees_change(&document->includes))
            forget_includes(document);
    }
    if (has_new_settings) {
        forget_settings(workspace);
        open_configs(workspace);
    }
}

Document *document_at(const Workspace *workspace, const char *uri)
{
    Document *document = workspace->documents;
    while (document && !equal(document->uri, uri))
        document = document->next;
    return document;
}

Document *document_open(Workspace *workspace, const char *uri, const char *path)
{
    Arena arena = {0};
    Document *document = NEW(&arena, Document);
    document->uri = copy_string(&arena, uri);
    document->path = path_absolute(&arena, path);
    document->text = (Source){.path = path_real(&arena, path), .text = ""};
    document->arena = arena;
    document->next = workspace->documents;
    workspace->documents = document;
    return document;
}

static void tell_includers(Workspace *workspace, const Document *header)
{
    for (Document *other = workspace->documents; other; other = other->next) {
        if (other != header && watch_has(&other->includes, header->text.path))
            forget_includes(other);
    }
}

void document_close(Workspace *workspace, Document *document)
{
    Document **link = &workspace->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    tell_includers(workspace, document);
    forget_includes(document);
    arena_free(&document->text_arena);
    Arena arena = document->arena;
    arena_free(&arena);
}

void document_replace(Workspace *workspace, Document *document, Extent extent, const char *text,
                      size_t size)
{
    Arena old_arena = document->text_arena;
    const Source old = document->text;
    document->text_arena = (Arena){0};
    Text whole = {.arena = &document->text_arena};
    text_append(&whole, old.text, extent.begin);
    text_append(&whole, text, size);
    text_append(&whole, old.text + extent.end, old.size - extent.end);
    document->text = (Source){.path = old.path, .text = whole.data, .size = whole.size};

    forget_analysis(document);
    document->wants_preamble = true;
    tell_includers(workspace, document);
    arena_free(&old_arena);
}
