/* Hover and completion within a COP_TENSOR_LAYOUT. */
#ifndef LSP_LAYOUTS_H
#define LSP_LAYOUTS_H

#include "lsp/requests.h"

/* What the key at this place means, or NULL. Sets `word` to its span. */
const char *explain_layout_word(Arena *arena, const Analysis *analysis, size_t offset, Span *word);

/* NULL unless the place is within a layout, after its type. The text may not parse. */
json_t *layout_completions(Arena *arena, Document *document, size_t offset);

#endif
