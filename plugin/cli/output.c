#include "cli/output.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "support/path.h"

int complain(const char *format, ...)
{
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(&arena, format, arguments);
    va_end(arguments);
    fprintf(stderr, PROGRAM ": error: %s\n", printable(&arena, message));
    arena_free(&arena);
    return STATUS_FAILED;
}

void complain_of(const Findings *findings)
{
    Arena arena = {0};
    fflush(stdout);
    EACH (caution, findings->cautions)
        fprintf(stderr, PROGRAM ": warning: %s\n",
                printable(&arena, shown_message(&arena, *caution)));
    EACH (failure, findings->failures)
        complain("%s", shown_message(&arena, *failure));
    arena_free(&arena);
}

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && !equal(getenv("TERM"), "dumb");
}

static const char *current_folder(void)
{
    static char folder[PATH_MAX];
    return *folder || getcwd(folder, sizeof folder) ? folder : "/";
}

const char *shown_path(const char *path)
{
    const char *below = path ? path_below(current_folder(), path) : "<unknown>";
    return below ? below : path;
}

const char *shown_message(Arena *arena, const char *message)
{
    Text text = {.arena = arena};
    for (const char *at = message; *at; at++) {
        if (*at == '/' && (at == message || at[-1] == ' ') && *shown_path(at))
            at = shown_path(at);
        text_append(&text, at, 1);
    }
    return text_string(&text);
}

const char *printable(Arena *arena, const char *text)
{
    Text shown = {.arena = arena};
    const char *end = text + strlen(text), *copied = text;
    for (const char *at = text; at < end;) {
        unsigned char byte = (unsigned char)*at;
        size_t length = utf8_length(at, (size_t)(end - at));
        if (length == 0 || byte < ' ' || byte == 0x7F ||
            (byte == 0xC2 && (unsigned char)at[1] < 0xA0)) {
            text_append(&shown, copied, (size_t)(at - copied));
            text_format(&shown, "<%02X>", byte);
            length = 1;
            copied = at + 1;
        }
        at += length;
    }
    if (copied == text)
        return text;
    text_add(&shown, copied);
    return shown.data;
}
