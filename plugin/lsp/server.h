/* The language server: LSP 3.17, on standard input and output. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include <sys/types.h>

#include "support/text.h"

/* `query_globs` are as for --query-driver. The server ends when `client_process` does, unless
 * that is 0. Returns the exit status. */
int serve_editor(const Strings *query_globs, pid_t client_process);

#endif
