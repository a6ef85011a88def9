#include "support/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *uri_of_path(Arena *arena, const char *path)
{
    Text uri = {.arena = arena};
    text_add(&uri, *path == '/' ? "file://" : "");
    for (; *path; path++) {
        unsigned char byte = (unsigned char)*path;
        if ((byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte))
            text_append(&uri, path, 1);
        else
            text_format(&uri, "%%%02X", byte);
    }
    return uri.data;
}

const char *path_of_uri(Arena *arena, const char *uri)
{
    if (!starts_with(uri, "file:"))
        return NULL;
    uri += strlen("file:");
    if (starts_with(uri, "//"))
        uri += strlen(starts_with(uri, "//localhost/") ? "//localhost" : "//");
    if (*uri != '/')
        return NULL;

    Text path = {.arena = arena};
    for (; *uri; uri++) {
        char byte = *uri;
        if (byte == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            byte = (char)strtol((const char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        }
        text_append(&path, &byte, 1);
    }
    return strlen(path.data) == path.size ? path.data : NULL;
}
