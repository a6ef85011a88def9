/* What a saved driver runs: a plain libFuzzer target, which ends at its first fault. */
#include <malloc.h>

#include <stdlib.h>

#include "fuzz/calls/generator.h"

/* Absent unless the program has AddressSanitizer. */
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t size);

enum { ALIGNMENT = 256 };

static const Dictionary NOTHING_LEARNT;
static Generator generator = {.dictionary = &NOTHING_LEARNT};
static char *blocks[MOST_BLOCKS];

/* AddressSanitizer lets a program use one byte of an empty allocation. */
static char *allocate(int32_t block, BlockExtent extent)
{
    size_t size = (size_t)extent.count * extent.size;
    blocks[block] = memalign(ALIGNMENT, size);
    if (!blocks[block])
        abort();
    if (size == 0 && __asan_poison_memory_region)
        __asan_poison_memory_region(blocks[block], 1);
    return blocks[block];
}

int cop_fuzz_test(const cop_fuzz_op *op, const uint8_t *data, size_t size)
{
    generator.op = op;
    void *arguments = cop_fuzz_decode(&generator, data, size)
                          ? cop_fuzz_arguments(op, generator.values, allocate)
                          : NULL;
    if (arguments)
        op->call(arguments);
    for (int32_t i = 0; i < op->block_count; i++) {
        free(blocks[i]);
        blocks[i] = NULL;
    }
    return 0;
}

size_t cop_fuzz_mutate(const cop_fuzz_op *op, uint8_t *data, size_t size, size_t room,
                       unsigned seed)
{
    generator.op = op;
    generator.dice = seed;
    return cop_fuzz_next(&generator, data, size, room);
}
