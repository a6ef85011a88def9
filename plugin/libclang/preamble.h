/* Parses the includes that open a file once, for every file that opens in the same way.
 *
 * The opening is cut out of each file and replaced by its precompiled form, so a header needs no
 * include guard. Files share a preamble only if their flags and their openings are equal, with any
 * #define in them, and also their folders if an include is found there.
 *
 * A precompiled header does not keep all of the preprocessor's state. So an opening is precompiled
 * only if it is seen to leave none of the rest behind: see add_state_tests in preamble.c. */
#ifndef LIBCLANG_PREAMBLE_H
#define LIBCLANG_PREAMBLE_H

#include "libclang/parse.h"

typedef struct Preamble {
    Arena arena;
    int file; /* open and unlinked, so that nothing is left behind */
    const char *path;
    VEC(Source) sources;
    Map names; /* that it declares at file scope */
    const char *profile;
    bool is_disabled;
    bool has_declarations; /* that a rule may need */
} Preamble;

/* Equal for requests that can share a preamble; NULL if the file opens with no include. */
const char *preamble_key(Arena *arena, const ParseRequest *request);

/* Returns NULL if the opening has an error or leaves such state, or there is nowhere to write. */
Preamble *preamble_build(const ParseRequest *request);
void preamble_free(Preamble *preamble);

/* The file's text with blanks for its opening. */
const char *without_opening(Arena *arena, const Buffer *main);

/* Gives the unit what libclang does not report from a precompiled header. */
void preamble_seed(const Preamble *preamble, Unit *unit);

#endif
