/* The language server's input. However it is cut, it gives the same messages. */
#include "fuzz.h"
#include "lsp/frame.h"
#include "support/uri.h"

static void fuzz(Arena *arena, Source *source)
{
    for (size_t at = 0; at < source->size;) {
        size_t left = source->size - at;
        Frame frame = frame_at(source->text + at, left),
              part = frame_at(source->text + at, left / 2);
        REQUIRE(part.kind == FRAME_INCOMPLETE ||
                (part.kind == frame.kind && part.header_size == frame.header_size));
        if (frame.kind == FRAME_INCOMPLETE || frame.kind == FRAME_TOO_LARGE)
            return;
        REQUIRE(frame.header_size > 0 && frame.header_size + frame.body_size <= left);
        const char *path = path_of_uri(
            arena, copy_bytes(arena, source->text + at + frame.header_size, frame.body_size));
        REQUIRE(!path || equal(path_of_uri(arena, uri_of_path(arena, path)), path));
        at += frame.header_size + frame.body_size;
    }
}
