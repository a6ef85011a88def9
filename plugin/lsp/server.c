/* One thread does it all. Every waiting message is taken before a document is analysed, so a newer
 * edit supersedes an older one. */
#include "lsp/server.h"

#include <errno.h>
#include <signal.h>

#include "libclang/engine.h"
#include "lsp/connection.h"
#include "lsp/requests.h"
#include "support/file.h"
#include "support/uri.h"

enum { POLL_MILLISECONDS = 300, SYNC_INCREMENTAL = 2, MESSAGE_ERROR = 1 };

typedef struct {
    Connection connection;
    Workspace workspace;
    pid_t client_process; /* 0 if it is not known */
    bool is_initialized, is_shut_down, has_exited;
} Server;

static const struct {
    const char *method;
    Feature *answer;
} FEATURES[] = {{"textDocument/codeAction", code_actions},
                {"textDocument/completion", completions},
                {"textDocument/hover", hover},
                {"textDocument/inlayHint", inlay_hints}};

static json_t *initialize(Server *server, const json_t *params)
{
    const Capabilities *client = &server->workspace.client;
    server->workspace.client = read_capabilities(json_object_get(params, "capabilities"));
    server->is_initialized = true;
    return json_pack(
        "{s{ss s{sb si sb} so s{s[sss]} sb sb} s{ss ss}}", "capabilities", "positionEncoding",
        client->counts_bytes ? "utf-8" : "utf-16", "textDocumentSync", "openClose", true, "change",
        SYNC_INCREMENTAL, "save", true, "codeActionProvider",
        client->action_literals ? json_pack("{s[s]}", "codeActionKinds", "quickfix") : json_false(),
        "completionProvider", "triggerCharacters", "(", ",", ".", "hoverProvider", true,
        "inlayHintProvider", true, "serverInfo", "name", "check-op-params", "version", COP_VERSION);
}

static const char *uri_in(const json_t *params)
{
    return json_string_value(json_object_get(json_object_get(params, "textDocument"), "uri"));
}

static void answer_about_document(Server *server, json_t *id, Feature *answer, const json_t *params)
{
    Document *document = document_at(&server->workspace, uri_in(params));
    Arena arena = {0};
    if (document)
        analyse(&server->workspace, document);
    json_t *result = document         ? answer(&arena, &server->workspace, document, params)
                     : uri_in(params) ? json_null()
                                      : NULL;
    if (result)
        send_result(&server->connection, id, result);
    else
        send_error(&server->connection, id, ERROR_INVALID_PARAMS,
                   "expected a textDocument, and a valid position or range");
    arena_free(&arena);
}

static void handle_request(Server *server, json_t *id, const char *method, const json_t *params)
{
    Connection *connection = &server->connection;
    size_t feature = 0;
    while (feature < COUNT(FEATURES) && !equal(FEATURES[feature].method, method))
        feature++;

    bool initializes = equal(method, "initialize");
    if (server->is_shut_down || (initializes && server->is_initialized)) {
        send_error(connection, id, ERROR_INVALID_REQUEST,
                   server->is_shut_down ? "the server is shut down"
                                        : "the server is already initialized");
    } else if (initializes && !json_is_object(params)) {
        send_error(connection, id, ERROR_INVALID_PARAMS, "expected an object");
    } else if (initializes) {
        send_result(connection, id, initialize(server, params));
    } else if (!server->is_initialized) {
        send_error(connection, id, ERROR_NOT_INITIALIZED, "the first request must be initialize");
    } else if (equal(method, "shutdown")) {
        server->is_shut_down = true;
        send_result(connection, id, json_null());
    } else if (feature < COUNT(FEATURES)) {
        answer_about_document(server, id, FEATURES[feature].answer, params);
    } else {
        send_error(connection, id, ERROR_UNKNOWN_METHOD, "unknown method");
    }
}

static bool apply_change(Workspace *workspace, Document *document, const json_t *change)
{
    const json_t *text = json_object_get(change, "text"), *range = json_object_get(change, "range");
    Extent extent = {0, document->text.size};
    if (!json_is_string(text) ||
        (range && !json_is_null(range) && !extent_at(workspace, document, range, &extent)) ||
        document->text.size - (extent.end - extent.begin) + json_string_length(text) >
            MAX_SOURCE_SIZE)
        return false;
    document_replace(workspace, document, extent, json_string_value(text),
                     json_string_length(text));
    return true;
}

static Document *open_document(Workspace *workspace, const char *uri)
{
    Arena scratch = {0};
    const char *path = uri ? path_of_uri(&scratch, uri) : NULL;
    Document *document = path && !file_is_folder(path) ? document_open(workspace, uri, path) : NULL;
    arena_free(&scratch);
    return document;
}

static void handle_notification(Server *server, const char *method, const json_t *params)
{
    Workspace *workspace = &server->workspace;
    const json_t *item = json_object_get(params, "textDocument");
    Document *document = document_at(workspace, uri_in(params));
    bool is_valid = true;
    if (equal(method, "textDocument/didOpen")) {
        document = document ? document : open_document(workspace, uri_in(params));
        is_valid = !document || apply_change(workspace, document, item);
    } else if (document && equal(method, "textDocument/didChange")) {
        const json_t *changes = json_object_get(params, "contentChanges");
        for (size_t i = 0; is_valid && i < json_array_size(changes); i++)
            is_valid = apply_change(workspace, document, json_array_get(changes, i));
    } else if (document && equal(method, "textDocument/didClose")) {
        send_notification(&server->connection, "textDocument/publishDiagnostics",
                          json_pack("{ss s[]}", "uri", document->uri, "diagnostics"));
        document_close(workspace, document);
        return;
    } else if (is_one_of(method, "textDocument/didSave workspace/didChangeWatchedFiles")) {
        /* A new header may now hide one that a document includes. */
        for (Document *other = workspace->documents; other; other = other->next) {
            forget_includes(other);
            other->wants_preamble = other == document;
        }
    }
    if (document && json_is_integer(json_object_get(item, "version")))
        document->version = json_integer_value(json_object_get(item, "version"));
    if (!is_valid)
        send_notification(&server->connection, "window/logMessage",
                          json_pack("{si ss}", "type", MESSAGE_ERROR, "message",
                                    "a change without a valid text or range was ignored"));
}

static void handle(Server *server, const json_t *message)
{
    json_t *id = json_object_get(message, "id");
    const char *method = json_string_value(json_object_get(message, "method"));
    bool has_valid_id = json_is_integer(id) || json_is_string(id);
    if (!method && (json_object_get(message, "result") || json_object_get(message, "error")))
        return;
    if (!method || (id && !has_valid_id))
        send_error(&server->connection, has_valid_id ? id : NULL, ERROR_INVALID_REQUEST,
                   "expected an object with a method");
    else if (id)
        handle_request(server, id, method, json_object_get(message, "params"));
    else if (equal(method, "exit"))
        server->has_exited = true;
    else if (server->is_initialized && !server->is_shut_down)
        handle_notification(server, method, json_object_get(message, "params"));
}

static void publish(Server *server, Document *document)
{
    Arena arena = {0};
    analyse(&server->workspace, document);
    document->is_published = true;
    send_notification(
        &server->connection, "textDocument/publishDiagnostics",
        json_pack("{ss so* so}", "uri", document->uri, "version",
                  server->workspace.client.diagnostic_versions ? json_integer(document->version)
                                                               : NULL,
                  "diagnostics", diagnostics_of(&arena, &server->workspace, document)));
    arena_free(&arena);
}

/* Does the most urgent piece of work: first for a document that was itself edited. Returns false if
 * there is none. */
static bool work_a_little(Server *server)
{
    Document *unpublished = NULL, *unprepared = NULL;
    workspace_look_at_disk(&server->workspace);
    for (Document *document = server->workspace.documents; document; document = document->next) {
        if (!document->is_published && (!unpublished || document->wants_preamble))
            unpublished = document;
        unprepared = document->wants_preamble ? document : unprepared;
    }
    if (unpublished)
        publish(server, unpublished);
    else if (unprepared)
        prepare_preamble(unprepared);
    return unpublished || unprepared;
}

static bool has_lost_client(const Server *server)
{
    return server->client_process > 0 && kill(server->client_process, 0) != 0 && errno == ESRCH;
}

static void serve(void *data)
{
    Server *server = data;
    for (bool is_busy = false; !server->has_exited && !server->connection.is_closed;) {
        json_t *message = connection_receive(&server->connection, is_busy ? 0 : POLL_MILLISECONDS);
        if (message)
            handle(server, message);
        is_busy = message || (!server->is_shut_down && work_a_little(server));
        server->has_exited = server->has_exited || (!is_busy && has_lost_client(server));
        json_decref(message);
    }
}

int serve_editor(const Strings *query_globs, pid_t client_process)
{
    /* From within a container, the client's process is not to be seen at all. */
    Server server = {.client_process = client_process};
    server.client_process = has_lost_client(&server) ? 0 : client_process;
    connection_open(&server.connection);
    workspace_open(&server.workspace);
    server.workspace.toolchain.query_globs = *query_globs;
    engine_run(serve, &server);
    workspace_close(&server.workspace);
    connection_close(&server.connection);
    return server.is_shut_down ? 0 : 1;
}
