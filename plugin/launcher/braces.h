/* Finds where the braces of ops' bodies are written in the user's files.
 *
 * Line markers cannot tell: a macro may give the brace, and #line may rename the file. So each
 * brace of the files in question gets a numbered tag, in the overlay, and the compiler preprocesses
 * the job once more. The tag that then follows a body's brace names its source. */
#ifndef LAUNCHER_BRACES_H
#define LAUNCHER_BRACES_H

#include "launcher/review.h"

/* One time that the preprocessor passes a brace on. */
typedef struct {
    const OpenBody *body; /* that it opens or closes; NULL if it belongs to no such op */
} BraceUse;

typedef struct {
    UserFile *file;
    size_t end; /* the offset just after it */
    bool opens;
    bool is_in_macro; /* in a definition, or maybe in an argument */
    VEC(BraceUse) uses;
} WrittenBrace;

typedef struct {
    VEC(WrittenBrace *) all; /* those that a stub is to follow, or the end of a stub's block */
    UserFile *guard_header;  /* ours, which every op's file includes; NULL if it was not found */
} WrittenBraces;

/* Leaves the overlay restored. On failure, the review says why. */
WrittenBraces find_written_braces(Overlay *overlay, Review *review);

#endif
