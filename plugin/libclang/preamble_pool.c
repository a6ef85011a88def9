#include "libclang/preamble_pool.h"

#include <string.h>

enum { FEWEST_USERS = 5, MOST_BUILT = 32 };

typedef struct Share {
    struct Share *shorter; /* by one include; NULL for the first */
    size_t includes, expected, users;
    bool is_worth_building;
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

/* Steps are long, and most are taken once, so they are counted by their hashes. */
typedef struct {
    const Share *shorter;
    uint64_t hash;
} StepKey;

static StepKey key_of(const Share *shorter, const char *step)
{
    return (StepKey){shorter, hash_bytes(step, strlen(step))};
}

void pool_expect(PreamblePool *pool, Arena *scratch, const ParseRequest *request)
{
    Share *share = NULL;
    Strings steps = preamble_steps(scratch, request);
    EACH (step, steps) {
        StepKey key = key_of(share, *step);
        Share *longer = MAP_SLOT(&pool->arena, &pool->by_key, key, Share);
        if (longer->includes == 0) {
            *longer = (Share){.shorter = share, .includes = (size_t)(step - steps.items) + 1};
            PUSH(&pool->arena, pool->shares, longer);
        }
        share = longer;
    }
    if (share)
        share->expected++;
}

/* Each share comes after its shorter one, which gets its users if they are too few. */
void pool_choose(PreamblePool *pool)
{
    for (size_t i = pool->shares.count; i-- > 0;) {
        Share *share = pool->shares.items[i];
        share->is_worth_building = share->expected >= FEWEST_USERS;
        if (!share->is_worth_building && share->shorter)
            share->shorter->expected += share->expected;
    }
}

static Share *longest_share(const PreamblePool *pool, const Strings *steps)
{
    Share *share = NULL, *longest = NULL;
    for (size_t i = 0; i < steps->count && (i == 0 || share); i++) {
        StepKey key = key_of(share, steps->items[i]);
        share = MAP_GET(&pool->by_key, key);
        longest = share && share->is_worth_building ? share : longest;
    }
    return longest;
}

Share *pool_acquire(PreamblePool *pool, Arena *scratch, ParseRequest *request)
{
    Strings steps = pool->shares.count ? preamble_steps(scratch, request) : (Strings){0};
    Share *share = longest_share(pool, &steps);
    if (!share)
        return NULL;
    steps.count = share->includes;
    const char *key = join_strings(scratch, &steps, "");

    pthread_mutex_lock(&pool->lock);
    share->users++;
    if (!share->key && pool->built < MOST_BUILT) {
        /* Meanwhile, other threads parse without it. */
        share->key = copy_string(&pool->arena, key);
        pthread_mutex_unlock(&pool->lock);
        Preamble *preamble = preamble_build(request, share->includes);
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
