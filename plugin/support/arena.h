/* Memory that is freed all at once, and the one growable array. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* A zeroed Arena is empty and ready. One thread uses it at a time. */
typedef struct {
    struct ArenaBlock *blocks;
    char *next;
    size_t left, total;
} Arena;

/* Returns zeroed memory, and never NULL. */
void *arena_alloc(Arena *arena, size_t size);
void arena_free(Arena *arena);

/* Sets what a failed allocation calls. The handler does not return. */
void arena_on_exhaustion(void (*handler)(void));

#define NEW(arena, T) ((T *)arena_alloc(arena, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_alloc(arena, sizeof(T) * (count)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define VEC(T)                                                                                     \
    struct {                                                                                       \
        T *items;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* Returns `items`, or a larger copy, with room for one more. */
void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

#define PUSH(arena, vec, ...)                                                                      \
    ((vec).items = (__typeof__((vec).items))vec_grow(arena, (void *)(vec).items, (vec).count,      \
                                                     &(vec).capacity, sizeof *(vec).items),        \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

#define LAST(vec) ((vec).items[(vec).count - 1])

/* `item` points to each element in turn. The array must not grow meanwhile. */
#define EACH(item, vec)                                                                            \
    for (__typeof__(&*(vec).items) item = (vec).items; item && item < (vec).items + (vec).count;   \
         item++)

/* qsort, which may not be given NULL, for an array that may be empty. */
void vec_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *));
#define SORT(vec, compare) vec_sort((void *)(vec).items, (vec).count, sizeof *(vec).items, compare)

#endif
