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

#include "libclang/parse.h"

/* An op that the opening declares, and that needs nothing else to be sound. Every file that does
 * not declare it again would have the same findings about it. */
typedef struct {
    size_t declarations;
    bool is_judged; /* for the preamble's users to set */
} SharedOp;

/* A name that the opening's annotations use. */
typedef struct {
    const char *name;
    size_t declarations;
} UsedName;

typedef struct Preamble {
    Arena arena;
    int file; /* open and unlinked, so that nothing is left behind */
    const char *path;
    size_t includes; /* how many of the opening it stands for */
    VEC(Source) sources;
    Map ops; /* of SharedOp, by key */
    VEC(UsedName) used_names;
    Map names; /* that it declares at file scope */
    const char *profile;
    bool is_disabled;
    bool has_declarations; /* that a rule may need */
} Preamble;

/* A text for each include that the file opens with. Requests whose first N are equal can share a
 * preamble of N includes. */
Strings preamble_steps(Arena *arena, const ParseRequest *request);

/* Returns NULL if the opening has an error or leaves such state, or there is nowhere to write. */
Preamble *preamble_build(const ParseRequest *request, size_t includes);
void preamble_free(Preamble *preamble);

/* The file's text with blanks for what the preamble stands for. */
const char *without_opening(Arena *arena, const Buffer *main, const Preamble *preamble);

/* Whether the rest of the unit declares none of the names that the shared ops use. */
bool preamble_keeps_meaning(const Preamble *preamble, const Unit *unit);

/* NULL unless the op is shared, and its unit adds nothing to it. The preamble may be NULL. */
SharedOp *preamble_op(const Preamble *preamble, const Op *op);

/* Gives the unit what libclang does not report from a precompiled header. */
void preamble_seed(const Preamble *preamble, Unit *unit);

#endif
