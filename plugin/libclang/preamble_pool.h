/* Shares preambles and bundles among the files of one run. Thread-safe once the counting is done.
 */
#ifndef LIBCLANG_PREAMBLE_POOL_H
#define LIBCLANG_PREAMBLE_POOL_H

#include "commands/includes.h"
#include "libclang/preamble.h"

typedef struct {
    Arena arena;
    pthread_mutex_t lock;
    Map openings; /* of Share */
    Map groups;   /* of the files under each set of flags */
    InclusionCache inclusions;
    VEC(struct Share *) shares;
    size_t built;
} PreamblePool;

/* What one request holds. Either may be NULL. */
typedef struct {
    struct Share *opening, *bundle;
} Loan;

void pool_open(PreamblePool *pool);
void pool_close(PreamblePool *pool);

/* Counts a request that is to come. */
void pool_expect(PreamblePool *pool, Arena *scratch, const ParseRequest *request);

/* Ends the counting. Each request gets the longest opening that enough others share. If that leaves
 * it the costly standard headers to parse, it gets their bundle instead. */
void pool_choose(PreamblePool *pool);

/* Sets the request's preamble, if it is to have one. Give the result to pool_release after the
 * parse is closed. */
Loan pool_acquire(PreamblePool *pool, Arena *scratch, ParseRequest *request);
void pool_release(PreamblePool *pool, Loan loan);

#endif
