#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SMALLEST_BLOCK = 1024, LARGEST_BLOCK = 1024 * 1024, HUGE_BLOCK = 8 * 1024 * 1024 };

struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t size; /* with this header */
    max_align_t data[];
};

static void (*exhaustion_handler)(void);

void arena_on_exhaustion(void (*handler)(void))
{
    exhaustion_handler = handler;
}

/* A huge block comes straight from the system: calloc would touch all of it, and without huge pages
 * faults would take a tenth of the time on a large file. */
static void *zeroed_block(size_t size)
{
    if (size < HUGE_BLOCK)
        return calloc(1, size);
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

static char *add_block(Arena *arena, size_t size)
{
    struct ArenaBlock *block = size < SIZE_MAX / 2 ? zeroed_block(sizeof *block + size) : NULL;
    if (!block) {
        if (exhaustion_handler)
            exhaustion_handler();
        __builtin_trap();
    }
    block->previous = arena->blocks;
    block->size = sizeof *block + size;
    arena->blocks = block;
    arena->total += size;
    return (char *)block->data;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > LARGEST_BLOCK / 4)
        return add_block(arena, size);

    size = ((size ? size - 1 : 0) / alignof(max_align_t) + 1) * alignof(max_align_t);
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
        if (block->size < HUGE_BLOCK)
            free(block);
        else
            munmap(block, block->size);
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
