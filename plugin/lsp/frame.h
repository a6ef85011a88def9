/* Splits the protocol's input into messages. */
#ifndef LSP_FRAME_H
#define LSP_FRAME_H

#include "support/file.h"

#define MAX_MESSAGE_SIZE (64 * MIB)

typedef enum { FRAME_INCOMPLETE, FRAME_MESSAGE, FRAME_TOO_LARGE, FRAME_MALFORMED } FrameKind;

typedef struct {
    FrameKind kind;
    size_t header_size; /* to consume */
    size_t body_size;   /* of a message, which is all there; or to pass over, if it is too large */
} Frame;

/* What the bytes start with. */
Frame frame_at(const char *bytes, size_t size);

#endif
