/* Parses the includes that open a file once, for every file that opens in the same way.
 *
 * The opening is cut out of each file and replaced by its precompiled form, so a header needs no
 * include guard. Files share a preamble for as many includes as they have in common, with any
 * #define between them. Their flags must be equal, and also their folders if an include is found
 * there.
 *
 * A precompiled header does not keep all of the preprocessor's state. So an opening is precompiled
 * only if it is seen to leave none of the rest behind: a __COUNTER__ or a pushed macro. */
#ifndef LIBCLANG_PREAMBLE_H
#define LIBCLANG_PREAMBLE_H

#include <stdatomic.h>

#include "libclang/parse.h"

typedef struct Preamble {
    Arena arena;
    int file;
    const char *path;
    const struct Bundle *bundle; /* if it is one; it then stands for no includes */
    size_t includes;             /* how many of the opening it stands for */
    VEC(Source) sources;
    struct SharedOps *ops; /* or NULL */
    Map names;             /* that it declares at file scope */
    Strings failure_markers;
    atomic_int *credit; /* parses that its shortcuts have held for, less those they have not */
    const char *profile;
    bool is_disabled;
    bool has_declarations; /* that a rule may need */
} Preamble;

/* A text for each include that the file opens with. Requests whose first N are equal can share a
 * preamble of N includes. */
Strings preamble_steps(Arena *arena, const ParseRequest *request);

/* How many of those steps are only includes of headers that a bundle would hold. */
size_t preamble_bundled_steps(Arena *arena, const ParseRequest *request);

/* These return NULL if the opening has an error or leaves such state, or there is nowhere to write.
 */
Preamble *preamble_build(const ParseRequest *request, size_t includes, bool shares_ops);
Preamble *preamble_build_bundle(const ParseRequest *request, const Strings *headers);
void preamble_free(Preamble *preamble);

/* The file's text with blanks for what the preamble stands for. */
const char *without_opening(Arena *arena, const Buffer *main, const Preamble *preamble);

/* Gives the unit what libclang does not report from a precompiled header, and a guest what it
 * cannot import. */
void preamble_seed(const Preamble *preamble, Unit *unit, bool is_guest);

/* A file for which a bundle or being a guest does not hold is parsed twice. So those shortcuts are
 * given up where that is the rule. Both are thread-safe. */
void preamble_note_outcome(const Preamble *preamble, bool has_held);
bool preamble_mostly_holds(const Preamble *preamble);

#endif
