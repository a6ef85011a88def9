#include "libclang/preamble_pool.h"

#include <string.h>

enum { FEWEST_USERS = 5, MOST_BUILT = 32 };

typedef struct Share {
    size_t expected, users;
    const char *key; /* set when a thread starts to build */
    Preamble *preamble;
} Share;

void pool_open(PreamblePool *pool)
{
    *pool = (PreamblePool){0};
    pthread_mutex_init(&pool->lock, NULL);
}

void pool_close(PreamblePool *pool)
{
    EACH (share, pool->shares)
        preamble_free((*share)->preamble);
    pthread_mutex_destroy(&pool->lock);
    arena_free(&pool->arena);
}

/* Keys are long, and most are used once, so they are counted by their hashes. */
void pool_expect(PreamblePool *pool, Arena *scratch, const ParseRequest *request)
{
    const char *key = preamble_key(scratch, request);
    if (!key)
        return;
    uint64_t hash = hash_bytes(key, strlen(key));
    Share *share = map_get_bytes(&pool->by_key, &hash, sizeof hash);
    if (!share) {
        share = NEW(&pool->arena, Share);
        map_put_bytes(&pool->arena, &pool->by_key, &hash, sizeof hash, share);
        PUSH(&pool->arena, pool->shares, share);
    }
    share->expected++;
}

Share *pool_acquire(PreamblePool *pool, Arena *scratch, ParseRequest *request)
{
    const char *key = preamble_key(scratch, request);
    uint64_t hash = key ? hash_bytes(key, strlen(key)) : 0;
    Share *share = key ? map_get_bytes(&pool->by_key, &hash, sizeof hash) : NULL;
    if (!share)
        return NULL;

    pthread_mutex_lock(&pool->lock);
    share->users++;
    if (!share->key && share->expected >= FEWEST_USERS && pool->built < MOST_BUILT) {
        /* Meanwhile, other threads parse without it. */
        share->key = copy_string(&pool->arena, key);
        pthread_mutex_unlock(&pool->lock);
        Preamble *preamble = preamble_build(request);
        pthread_mutex_lock(&pool->lock);
        share->preamble = preamble;
        pool->built += preamble != NULL;
    }
    share->expected -= share->expected > 0;
    request->preamble = equal(share->key, key) ? share->preamble : NULL;
    pthread_mutex_unlock(&pool->lock);
    return share;
}

void pool_release(PreamblePool *pool, Share *share)
{
    if (!share)
        return;
    pthread_mutex_lock(&pool->lock);
    if (--share->users == 0 && share->expected == 0 && share->preamble) {
        preamble_free(share->preamble);
        share->preamble = NULL;
        pool->built--;
    }
    pthread_mutex_unlock(&pool->lock);
}
