/* Converts between the protocol's positions and ours. */
#include <limits.h>

#include "lsp/workspace.h"
#include "support/file.h"
#include "support/uri.h"

bool offset_at(const Workspace *workspace, Document *document, const json_t *position,
               size_t *offset)
{
    json_int_t line = -1, character = -1;
    json_t *parts[] = {json_object_get(position, "line"), json_object_get(position, "character")};
    if (json_is_integer(parts[0]) && json_is_integer(parts[1])) {
        line = json_integer_value(parts[0]);
        character = json_integer_value(parts[1]);
    }
    if (line < 0 || character < 0)
        return false;

    Source *text = &document->text;
    Extent extent = source_line_extent(&document->text_arena, text,
                                       line < INT_MAX ? (unsigned)line + 1 : UINT_MAX);
    /* Our columns start after a byte order mark, but in a text that a client sends it is a
     * character. */
    for (*offset = line == 0 ? 0 : extent.begin; character > 0 && *offset < extent.end;) {
        size_t length = utf8_length(text->text + *offset, extent.end - *offset);
        length = length ? length : 1;
        character -= workspace->client.counts_bytes ? (json_int_t)length : length == 4 ? 2 : 1;
        *offset += length;
    }
    return true;
}

bool extent_at(const Workspace *workspace, Document *document, const json_t *range, Extent *extent)
{
    return offset_at(workspace, document, json_object_get(range, "start"), &extent->begin) &&
           offset_at(workspace, document, json_object_get(range, "end"), &extent->end) &&
           extent->begin <= extent->end;
}

static const Document *document_with(const Workspace *workspace, const char *path)
{
    const Document *document = workspace->documents;
    while (document && !equal(document->text.path, path))
        document = document->next;
    return document;
}

json_t *json_position(const Workspace *workspace, const char *path, Position position)
{
    bool counts_bytes = workspace->client.counts_bytes;
    size_t column = counts_bytes ? position.column : position.utf16_column;
    const Document *document = position.line == 1 ? document_with(workspace, path) : NULL;
    size_t bom = document ? bom_size(document->text.text, document->text.size) : 0;
    column += counts_bytes ? bom : bom > 0;
    return json_pack("{sI sI}", "line", (json_int_t)position.line - 1, "character",
                     (json_int_t)column - 1);
}

json_t *json_range(const Workspace *workspace, const Place *place)
{
    return json_pack("{so so}", "start", json_position(workspace, place->path, place->begin), "end",
                     json_position(workspace, place->path, place->end));
}

const char *uri_for(Arena *arena, const Workspace *workspace, const char *path)
{
    const Document *document = document_with(workspace, path);
    return document ? document->uri : uri_of_path(arena, path);
}
