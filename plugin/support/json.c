#include "support/json.h"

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

static void write_and_release(FILE *stream, json_t *value)
{
    json_dumpf(value, stream, JSON_ENCODE_ANY);
    json_decref(value);
}

void json_write_text(FILE *stream, const char *text)
{
    write_and_release(stream, json_text(text));
}

void json_write_item(FILE *stream, json_t *item, bool is_first)
{
    fputs(is_first ? "\n  " : ",\n  ", stream);
    write_and_release(stream, item);
}
