/* The answers to requests about an analysed document. Each returns NULL for wrong parameters. */
#ifndef LSP_REQUESTS_H
#define LSP_REQUESTS_H

#include "lsp/workspace.h"

typedef json_t *Feature(Arena *arena, Workspace *workspace, Document *document,
                        const json_t *params);

Feature code_actions, completions, hover, inlay_hints;

json_t *diagnostics_of(Arena *arena, const Workspace *workspace, const Document *document);
json_t *json_diagnostic(Arena *arena, const Workspace *workspace, const Diagnostic *diagnostic);

#endif
