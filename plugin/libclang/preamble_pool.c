#include "libclang/preamble_pool.h"

#include <string.h>
#include <unistd.h>

#include "libclang/bundle.h"
#include "support/file.h"

enum { FEWEST_USERS = 5, MOST_BUILT = 32 };

/* An opening whose precompiled form is smaller holds little of the C++ library. */
static const off_t LARGE_PREAMBLE = 3 * MIB;

/* An opening or a bundle, and who is to use it. */
typedef struct Share {
    struct Share *shorter; /* by one include; NULL for the first */
    size_t includes;       /* 0 for a bundle */
    Strings headers;       /* of a bundle */
    size_t expected, users;
    bool is_worth_building;
    const char *key; /* set when a thread starts to build */
    Preamble *preamble;
} Share;

typedef struct {
    Share bundle;
    Map first_users; /* the path of the first file that includes each header */
    Map members;     /* the paths of the files that include any */
} Group;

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

static void expect_opening(PreamblePool *pool, Arena *scratch, const ParseRequest *request)
{
    Share *share = NULL;
    Strings steps = preamble_steps(scratch, request);
    size_t bundled = preamble_bundled_steps(scratch, request);
    for (size_t i = 0; i < steps.count; i++) {
        StepKey key = key_of(share, steps.items[i]);
        Share *longer = MAP_SLOT(&pool->arena, &pool->openings, key, Share);
        if (longer->includes == 0) {
            *longer =
                (Share){.shorter = share, .includes = i + 1, .is_worth_building = i >= bundled};
            PUSH(&pool->arena, pool->shares, longer);
        }
        share = longer;
    }
    if (share)
        share->expected++;
}

static void join_group(PreamblePool *pool, const StepKey *key, const char *path, const char *header)
{
    Group *group = MAP_SLOT(&pool->arena, &pool->groups, *key, Group);
    if (group->members.count == 0)
        PUSH(&pool->arena, pool->shares, &group->bundle);
    group->bundle.expected += map_add(&pool->arena, &group->members, path);

    const char *first_user = map_get(&group->first_users, header);
    if (!first_user)
        map_put(&pool->arena, &group->first_users, header, copy_string(&pool->arena, path));
    else if (!equal(first_user, path) && !has_string(&group->bundle.headers, header))
        PUSH(&pool->arena, group->bundle.headers, copy_string(&pool->arena, header));
}

void pool_expect(PreamblePool *pool, Arena *scratch, const ParseRequest *request)
{
    const Flags *flags = request->flags;
    const Buffer *main = &request->main;
    expect_opening(pool, scratch, request);
    if (flags->language->is_dialect ||
        (flags->language->is_cxx &&
         is_module_interface(&(Source){.text = main->text, .size = main->size})))
        return;
    StepKey key = key_of(NULL, flags_key(scratch, flags));
    Inclusions inclusions = inclusions_from(scratch, &pool->inclusions, main->path, flags);
    EACH (inclusion, inclusions) {
        if (!inclusion->path && is_bundled(flags->language, inclusion->name))
            join_group(pool, &key, main->path, inclusion->name);
    }
}

/* Each opening comes after its shorter one, which gets its users if they are too few. */
void pool_choose(PreamblePool *pool)
{
    arena_free(&pool->inclusions.arena);
    for (size_t i = pool->shares.count; i-- > 0;) {
        Share *share = pool->shares.items[i];
        share->is_worth_building =
            share->includes == 0 ? share->headers.count > 0
                                 : share->is_worth_building && share->expected >= FEWEST_USERS;
        if (!share->is_worth_building && share->shorter)
            share->shorter->expected += share->expected;
    }
}

static Share *longest_opening(const PreamblePool *pool, const Strings *steps)
{
    Share *share = NULL, *longest = NULL;
    for (size_t i = 0; i < steps->count && (i == 0 || share); i++) {
        StepKey key = key_of(share, steps->items[i]);
        share = MAP_GET(&pool->openings, key);
        longest = share && share->is_worth_building ? share : longest;
    }
    return longest;
}

/* Returns the share's preamble, which is first built if it is wanted; or NULL. `key` tells apart
 * what has the same hash. */
static const Preamble *borrow(PreamblePool *pool, Share *share, const char *key,
                              const ParseRequest *request, bool is_wanted)
{
    pthread_mutex_lock(&pool->lock);
    share->users++;
    if (is_wanted && !share->key && pool->built < MOST_BUILT) {
        /* Meanwhile, other threads parse without it. */
        share->key = copy_string(&pool->arena, key);
        pthread_mutex_unlock(&pool->lock);
        Preamble *preamble = share->includes ? preamble_build(request, share->includes, true)
                                             : preamble_build_bundle(request, &share->headers);
        pthread_mutex_lock(&pool->lock);
        share->preamble = preamble;
        pool->built += preamble != NULL;
    }
    share->expected -= share->expected > 0;
    const Preamble *preamble = is_wanted && equal(share->key, key) ? share->preamble : NULL;
    pthread_mutex_unlock(&pool->lock);
    return preamble;
}

Loan pool_acquire(PreamblePool *pool, Arena *scratch, ParseRequest *request)
{
    Strings steps = pool->openings.count ? preamble_steps(scratch, request) : (Strings){0};
    Loan loan = {.opening = longest_opening(pool, &steps)};
    const Preamble *opening = NULL, *bundle = NULL;
    if (loan.opening) {
        steps.count = loan.opening->includes;
        opening = borrow(pool, loan.opening, join_strings(scratch, &steps, ""), request, true);
    }

    const char *flags = flags_key(scratch, request->flags);
    StepKey key = key_of(NULL, flags);
    Group *group = MAP_GET(&pool->groups, key);
    if (group && group->bundle.is_worth_building && map_get(&group->members, request->main.path)) {
        loan.bundle = &group->bundle;
        bundle = borrow(pool, loan.bundle, flags, request,
                        !loan.opening || (opening && request->flags->language->is_cxx &&
                                          lseek(opening->file, 0, SEEK_END) < LARGE_PREAMBLE));
    }
    request->preamble = bundle && preamble_mostly_holds(bundle) ? bundle : opening;
    return loan;
}

static void give_back(PreamblePool *pool, Share *share)
{
    if (share && --share->users == 0 && share->expected == 0 && share->preamble) {
        preamble_free(share->preamble);
        share->preamble = NULL;
        pool->built--;
    }
}

void pool_release(PreamblePool *pool, Loan loan)
{
    pthread_mutex_lock(&pool->lock);
    give_back(pool, loan.opening);
    give_back(pool, loan.bundle);
    pthread_mutex_unlock(&pool->lock);
}
