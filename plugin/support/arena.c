#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SMALLEST_BLOCK = 1024,
    LARGEST_BLOCK = 1024 * 1024,
    HUGE_PAGE = 2 * 1024 * 1024,
    HUGE_BLOCK = 4 * HUGE_PAGE
};

struct ArenaBlock {
    struct ArenaBlock *previous;
    max_align_t data[];
};

static void (*exhaustion_handler)(void);

void arena_on_exhaustion(void (*handler)(void))
{
    exhaustion_handler = handler;
}

static char *add_block(Arena *arena, size_t size)
{
    struct ArenaBlock *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (!block) {
        if (exhaustion_handler)
            exhaustion_handler();
        __builtin_trap();
    }
    /* Page faults would take a tenth of the time on a large file. */
    if (size >= HUGE_BLOCK)
        madvise((char *)block + (HUGE_PAGE - (uintptr_t)block % HUGE_PAGE), size - HUGE_PAGE,
                MADV_HUGEPAGE);
    block->previous = arena->blocks;
    arena->blocks = block;
    arena->total += size;
    return (char *)block->data;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > LARGEST_BLOCK / 4)
        return add_block(arena, size);

    size = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (size > arena->left) {
        size_t block = arena->total < LARGEST_BLOCK ? arena->total + SMALLEST_BLOCK : LARGEST_BLOCK;
        block = arena->total < HUGE_BLOCK / 2 ? block : 2 * (size_t)HUGE_BLOCK;
        arena->left = block > size ? block : size;
        arena->next = add_block(arena, arena->left);
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void arena_free(Arena *arena)
{
    struct ArenaBlock *block = arena->blocks;
    *arena = (Arena){0};
    while (block) {
        struct ArenaBlock *previous = block->previous;
        free(block);
        block = previous;
    }
}

void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : 2;
    void *larger = arena_alloc(arena, *capacity * item_size);
    if (count)
        memcpy(larger, items, count * item_size);
    return larger;
}

void vec_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}
