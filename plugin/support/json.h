/* Users' text as JSON. */
#ifndef SUPPORT_JSON_H
#define SUPPORT_JSON_H

#include <jansson.h>
#include <stdbool.h>

/* A new string, with U+FFFD for each byte that is not UTF-8; or null for NULL. */
json_t *json_text(const char *text);

void json_write_text(FILE *stream, const char *text);

/* Writes an item of a list on a line of its own, and takes its reference. A long list that is
 * written so takes no more memory than a short one. */
void json_write_item(FILE *stream, json_t *item, bool is_first);

#endif
