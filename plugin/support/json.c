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
