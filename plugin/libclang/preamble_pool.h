/* Shares preambles among the files of one run. Thread-safe once the counting is done. */
#ifndef LIBCLANG_PREAMBLE_POOL_H
#define LIBCLANG_PREAMBLE_POOL_H

#include "libclang/preamble.h"

typedef struct {
    Arena arena;
    pthread_mutex_t lock;
    Map by_key;
    VEC(struct Share *) shares;
    size_t built;
} PreamblePool;

void pool_open(PreamblePool *pool);
void pool_close(PreamblePool *pool);

/* Counts a request that is to come. */
void pool_expect(PreamblePool *pool, Arena *scratch, const ParseRequest *request);

/* Ends the counting. Each request gets the longest opening that enough others share. */
void pool_choose(PreamblePool *pool);

/* Sets the request's preamble, if it is to have one. Give the result to pool_release after the
 * parse is closed. */
struct Share *pool_acquire(PreamblePool *pool, Arena *scratch, ParseRequest *request);
void pool_release(PreamblePool *pool, struct Share *share);

#endif
