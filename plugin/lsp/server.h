/* The language server: LSP 3.17, on standard input and output. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "support/text.h"

/* `query_globs` are as for --query-driver. Returns the exit status. */
int serve_editor(const Strings *query_globs);

#endif
