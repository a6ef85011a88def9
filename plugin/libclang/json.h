/* Users' text as JSON. */
#ifndef LIBCLANG_JSON_H
#define LIBCLANG_JSON_H

#include <jansson.h>

/* A new string, with U+FFFD for each byte that is not UTF-8; or null for NULL. */
json_t *json_text(const char *text);

#endif
