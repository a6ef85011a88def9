/* What the launcher and its preloaded library agree on. */
#ifndef LAUNCHER_PRELOAD_PROTOCOL_H
#define LAUNCHER_PRELOAD_PROTOCOL_H

/* The variable that names the overlay's folder. */
#define OVERLAY_VARIABLE "CHECK_OP_PARAMS_OVERLAY"

/* A copy is named for its original's device (major, minor) and inode, so any path leads to it. */
#define OVERLAY_KEY_FORMAT "%u-%u-%llu"

/* Each process that opens a copy adds to this file its program and its arguments, each with a NUL,
 * and then the separator with a NUL. */
#define OVERLAY_READERS "readers"
#define OVERLAY_READER_SEPARATOR "\001"

/* While the folder has a file of this name, GCC finds no precompiled header. */
#define OVERLAY_HIDES_GCH "hides-gch"

#endif
