#include "lsp/frame.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#define LENGTH_FIELD "Content-Length:"

enum { LONGEST_HEADER = 8192 };

/* The name is looked for within the line too, so that the rest of a bad message is passed over. */
static bool read_length(const char *line, const char *end, size_t *length)
{
    size_t size = strlen(LENGTH_FIELD);
    while ((size_t)(end - line) >= size && strncasecmp(line, LENGTH_FIELD, size) != 0)
        line++;
    if ((size_t)(end - line) < size)
        return false;
    for (line += size; line < end && *line == ' ';)
        line++;
    const char *digits = line;
    for (*length = 0; line < end && isdigit((unsigned char)*line); line++)
        *length = *length < SIZE_MAX / 16 ? *length * 10 + (size_t)(*line - '0') : SIZE_MAX;
    return line > digits && (line == end || isspace((unsigned char)*line));
}

Frame frame_at(const char *bytes, size_t size)
{
    bool has_length = false, has_field = false;
    size_t length = 0, limit = size < LONGEST_HEADER ? size : LONGEST_HEADER;
    for (size_t at = 0; at < limit;) {
        const char *line = bytes + at, *feed = memchr(line, '\n', limit - at);
        if (!feed)
            break;
        at = (size_t)(feed - bytes) + 1;
        if (feed > line + (*line == '\r')) {
            has_field = true;
            has_length = has_length || read_length(line, feed, &length);
        } else if (has_field && !has_length) {
            return (Frame){FRAME_MALFORMED, at, 0};
        } else if (has_field && length > MAX_MESSAGE_SIZE) {
            return (Frame){FRAME_TOO_LARGE, at, length};
        } else if (has_field) {
            return size - at < length ? (Frame){0} : (Frame){FRAME_MESSAGE, at, length};
        }
    }
    return size >= LONGEST_HEADER ? (Frame){FRAME_MALFORMED, LONGEST_HEADER / 2, 0} : (Frame){0};
}
