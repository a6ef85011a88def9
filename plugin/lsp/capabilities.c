/* Reads what the client says that it can do. */
#include "lsp/workspace.h"

enum { ITEM_ENUM_MEMBER = 20 };

/* `path` has dots between its keys. NULL if one is absent. */
static const json_t *at_path(const json_t *object, const char *path)
{
    Arena arena = {0};
    Strings keys = split_at(&arena, path, '.');
    EACH (key, keys)
        object = json_object_get(object, *key);
    arena_free(&arena);
    return object;
}

/* Takes the reference of `item`. */
static bool lists(const json_t *array, json_t *item)
{
    bool is_listed = false;
    for (size_t i = 0; i < json_array_size(array); i++)
        is_listed = is_listed || json_equal(json_array_get(array, i), item);
    json_decref(item);
    return is_listed;
}

Capabilities read_capabilities(const json_t *declared)
{
    const json_t *document = at_path(declared, "textDocument");
    return (Capabilities){
        .counts_bytes = lists(at_path(declared, "general.positionEncodings"), json_string("utf-8")),
        .related_information =
            json_is_true(at_path(document, "publishDiagnostics.relatedInformation")),
        .diagnostic_versions = json_is_true(at_path(document, "publishDiagnostics.versionSupport")),
        .action_literals = json_is_object(at_path(document, "codeAction.codeActionLiteralSupport")),
        .preferred_actions = json_is_true(at_path(document, "codeAction.isPreferredSupport")),
        .preselection =
            json_is_true(at_path(document, "completion.completionItem.preselectSupport")),
        .all_item_kinds = lists(at_path(document, "completion.completionItemKind.valueSet"),
                                json_integer(ITEM_ENUM_MEMBER)),
        .plain_markup = lists(at_path(document, "hover.contentFormat"), json_string("plaintext"))};
}
