#include "lsp/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lsp/frame.h"
#include "support/file.h"

void connection_open(Connection *connection)
{
    *connection = (Connection){.output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)};
    connection->input.arena = &connection->arena;
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void connection_close(Connection *connection)
{
    close(connection->output);
    arena_free(&connection->arena);
}

static int add_bytes(const char *bytes, size_t size, void *text)
{
    text_append(text, bytes, size);
    return 0;
}

static void send_message(Connection *connection, json_t *message)
{
    Arena arena = {0};
    Text body = {.arena = &arena}, whole = {.arena = &arena};
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    json_dump_callback(message, add_bytes, &body, JSON_COMPACT);
    json_decref(message);
    text_format(&whole, "Content-Length: %zu\r\n\r\n", body.size);
    text_append(&whole, body.data, body.size);
    if (!write_all(connection->output, whole.data, whole.size))
        connection->is_closed = true;
    arena_free(&arena);
}

void send_result(Connection *connection, json_t *id, json_t *result)
{
    send_message(connection, json_pack("{sO so}", "id", id, "result", result));
}

void send_notification(Connection *connection, const char *method, json_t *params)
{
    send_message(connection, json_pack("{ss so}", "method", method, "params", params));
}

void send_error(Connection *connection, json_t *id, int code, const char *message)
{
    send_message(connection, json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message",
                                       json_text(message)));
}

/* Moves what is still unread to fresh memory, so that a long session does not grow. */
static void drop_consumed(Connection *connection)
{
    Arena old = connection->arena;
    Text input = connection->input;
    connection->arena = (Arena){0};
    connection->input = (Text){.arena = &connection->arena};
    text_append(&connection->input, input.data + connection->consumed,
                input.size - connection->consumed);
    connection->consumed = 0;
    arena_free(&old);
}

static bool read_more(Connection *connection, int timeout)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, timeout) <= 0)
        return false;
    char bytes[1 << 16];
    ssize_t got = read(STDIN_FILENO, bytes, sizeof bytes);
    if (got <= 0) {
        connection->is_closed = got == 0 || (errno != EINTR && errno != EAGAIN);
        return false;
    }
    if (connection->consumed > 0)
        drop_consumed(connection);
    text_append(&connection->input, bytes, (size_t)got);
    return true;
}

/* The code unit of a \uXXXX at `at`, or 0. */
static unsigned long escaped_unit(const char *at)
{
    if (!starts_with(at, "\\u") || strspn(at + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    return strtoul((const char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
}

/* An editor's text may hold half a surrogate pair, which the JSON library refuses. U+FFFD is as
 * wide in both encodings. */
static void replace_lone_surrogates(char *text)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF = 0xFC00, ESCAPE_SIZE = 6 };
    for (char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2) {
        unsigned long half = escaped_unit(at) & HALF;
        if (half == HIGH && (escaped_unit(at + ESCAPE_SIZE) & HALF) == LOW)
            at += ESCAPE_SIZE;
        else if (half == HIGH || half == LOW)
            at[2] = at[3] = at[4] = 'F', at[5] = 'D';
    }
}

static json_t *decode(Connection *connection, const char *body, size_t size)
{
    Arena scratch = {0};
    char *text = copy_bytes(&scratch, body, size);
    replace_lone_surrogates(text);
    json_error_t error;
    json_t *message = json_loadb(text, size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
    arena_free(&scratch);
    if (!message)
        send_error(connection, NULL, ERROR_PARSE, error.text);
    return message;
}

json_t *connection_receive(Connection *connection, int timeout)
{
    json_t *message = NULL;
    while (!message && !connection->is_closed) {
        size_t left = connection->input.size - connection->consumed;
        size_t skipped = connection->to_skip < left ? connection->to_skip : left;
        connection->to_skip -= skipped;
        connection->consumed += skipped;

        const char *start = text_string(&connection->input) + connection->consumed;
        Frame frame = frame_at(start, left - skipped);
        connection->consumed += frame.header_size;
        connection->to_skip += frame.body_size;
        if (frame.kind == FRAME_MESSAGE)
            message = decode(connection, start + frame.header_size, frame.body_size);
        else if (frame.kind == FRAME_TOO_LARGE)
            send_error(connection, NULL, ERROR_INVALID_REQUEST,
                       "the message is larger than the limit of 64 MiB");
        else if (frame.kind == FRAME_MALFORMED)
            send_error(connection, NULL, ERROR_PARSE, "the header has no valid Content-Length");
        else if (!read_more(connection, timeout))
            break;
    }
    return message;
}
