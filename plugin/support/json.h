/* Users' text as JSON. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include <jansson.h>

/* A new string, with U+FFFD for each byte that is not UTF-8; or null for NULL. */
json_t *json_text(const char *text);

#endif
