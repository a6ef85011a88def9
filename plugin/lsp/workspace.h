/* The open documents, and what is known about each. */
#ifndef LSP_WORKSPACE_H
#define LSP_WORKSPACE_H

#include "libclang/preamble.h"
#include "lsp/watch.h"
#include "project/pipeline.h"
#include "project/project.h"
#include "support/json.h"

typedef struct {
    Arena arena;
    Requests requests;
    Parsed parsed;       /* by the first request */
    Source *source;      /* the document, in that unit */
    Project project;     /* the findings of them all */
    Diagnostics unasked; /* with the rules that offer fixes turned on */
    bool has_unasked;
} Analysis;

typedef struct Document {
    Arena arena, text_arena;
    struct Document *next;
    const char *uri, *path;
    Source text; /* its path is the real one */
    json_int_t version;

    bool is_stale, is_published;
    Analysis analysis;
    Watch includes;
    Preamble *preamble;
    uint64_t preamble_key; /* a hash; also of one that failed to build */
    bool wants_preamble;
    uint64_t last_use; /* by the workspace's clock; 0 while it holds no parse */
} Document;

/* What the client has declared that it understands. */
typedef struct {
    bool counts_bytes; /* columns are in UTF-8, not UTF-16 */
    bool related_information, diagnostic_versions;
    bool action_literals, preferred_actions;
    bool preselection, all_item_kinds;
    bool plain_markup; /* in a hover */
} Capabilities;

typedef struct {
    Document *documents;
    uint64_t clock;
    Capabilities client;
    Toolchain toolchain;

    /* Forgotten when any file in `settings` changes. */
    Arena arena;
    Configs configs;
    Map databases;
    Watch settings;
} Workspace;

/* workspace.c */
void workspace_open(Workspace *workspace);
void workspace_close(Workspace *workspace);

/* Marks as stale the documents that a change on the disk touches. */
void workspace_look_at_disk(Workspace *workspace);

Document *document_at(const Workspace *workspace, const char *uri);
Document *document_open(Workspace *workspace, const char *uri, const char *path);
void document_close(Workspace *workspace, Document *document);
void document_replace(Workspace *workspace, Document *document, Extent extent, const char *text,
                      size_t size);

/* analysis.c */

/* Brings the document's analysis up to date. */
void analyse(Workspace *workspace, Document *document);

/* For an idle moment: makes the next analysis quicker. */
void prepare_preamble(Document *document);

void forget_analysis(Document *document);
void forget_includes(Document *document);
Settings editor_settings(Workspace *workspace, const ParseRequest *request);

/* capabilities.c */
Capabilities read_capabilities(const json_t *declared);

/* positions.c */

/* Returns false if `position` is not one. A place past a line's end is that end. */
bool offset_at(const Workspace *workspace, Document *document, const json_t *position,
               size_t *offset);
bool extent_at(const Workspace *workspace, Document *document, const json_t *range, Extent *extent);
json_t *json_position(const Workspace *workspace, const char *path, Position position);
json_t *json_range(const Workspace *workspace, const Place *place);

/* As the client spells it, if the file is open. */
const char *uri_for(Arena *arena, const Workspace *workspace, const char *path);

#endif
