/* JSON-RPC over standard input and output. */
#ifndef LSP_CONNECTION_H
#define LSP_CONNECTION_H

#include "support/json.h"
#include "support/text.h"

enum {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_UNKNOWN_METHOD = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_NOT_INITIALIZED = -32002
};

typedef struct {
    int output;
    bool is_closed;
    Arena arena;
    Text input;
    size_t consumed, to_skip;
} Connection;

/* From here on, whatever else writes to standard output reaches standard error. */
void connection_open(Connection *connection);
void connection_close(Connection *connection);

/* Waits so many milliseconds at most. Returns NULL if no message came, and answers bad ones itself.
 */
json_t *connection_receive(Connection *connection, int timeout);

/* These take the reference of their last JSON argument. */
void send_result(Connection *connection, json_t *id, json_t *result);
void send_notification(Connection *connection, const char *method, json_t *params);
void send_error(Connection *connection, json_t *id, int code, const char *message);

#endif
