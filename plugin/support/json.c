#include "support/json.h"

#include <stdlib.h>

#include "support/text.h"

json_t *json_text(const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    if (!value) {
        Arena scratch = {0};
        value = json_string(valid_utf8(&scratch, text));
        arena_free(&scratch);
    }
    return value;
}

void json_write_item(FILE *stream, json_t *item, bool is_first)
{
    fputs(is_first ? "\n  " : ",\n  ", stream);
    char *text = json_dumps(item, JSON_ENCODE_ANY);
    fputs(text ? text : "null", stream);
    free(text);
    json_decref(item);
}
