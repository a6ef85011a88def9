/* Lays a call out in memory. */
#include <math.h>
#include <string.h>

#include "fuzz/calls/generator.h"

/* How many bytes data of an unknown dtype gets for each element, and at least. */
enum { WIDEST_ELEMENT = 16, LEAST_ROOM = 4096 };

BlockExtent cop_fuzz_extent(const cop_fuzz_op *op, const int64_t *values, int32_t number)
{
    const cop_fuzz_block *block = &op->blocks[number];
    int64_t count = cop_fuzz_number(op, values, block->count, INT64_MAX),
            format = cop_fuzz_number(op, values, block->format, 0),
            bits = format % COP_FUZZ_IS_REAL;
    BlockExtent extent = {count < 0 ? 0 : count, bits ? (size_t)bits / 8 : block->size,
                          block->kind == COP_FUZZ_EXACT, format > COP_FUZZ_IS_REAL};
    if (extent.size > 0 || block->kind == COP_FUZZ_UNMADE)
        return extent;
    extent.size = 1;
    extent.is_exact = extent.is_exact && bits;
    if (extent.count <= LARGEST_BLOCK)
        extent.count =
            bits ? (extent.count * bits + 7) / 8 : extent.count * WIDEST_ELEMENT + LEAST_ROOM;
    return extent;
}

double cop_fuzz_datum(int64_t value)
{
    static const double EDGES[] = {NAN, INFINITY, -INFINITY, 1e30, NAN};
    return value > -100 && value < 100 ? (double)value / 2
                                       : EDGES[(uint64_t)value % (sizeof EDGES / sizeof *EDGES)];
}

/* Rounds towards zero, and has no subnormals. */
static uint64_t half_bits(uint32_t single)
{
    uint32_t sign = single >> 16 & 0x8000, fraction = single >> 13 & 0x3FF;
    int32_t exponent = (int32_t)(single >> 23 & 0xFF) - 127 + 15;
    if (exponent >= 31)
        return sign | 0x7C00 | ((single & 0x7FFFFFFF) > 0x7F800000 ? 0x200 : 0);
    return exponent <= 0 ? sign : sign | (uint32_t)exponent << 10 | fraction;
}

uint64_t cop_fuzz_real_bits(double real, size_t size)
{
    union {
        double real;
        uint64_t bits;
    } wide = {real};
    union {
        float real;
        uint32_t bits;
    } single = {(float)real};
    return size == sizeof wide     ? wide.bits
           : size == sizeof single ? single.bits
                                   : half_bits(single.bits);
}

static void write_integer(char *at, size_t size, int64_t value)
{
    size_t own = size < sizeof value ? size : sizeof value;
    bool is_little = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    memset(at, value < 0 ? -1 : 0, size);
    memcpy(is_little ? at : at + size - own, (char *)&value + (is_little ? 0 : sizeof value - own),
           own);
}

static void write_real(char *at, size_t size, double real)
{
    if (size <= sizeof real)
        write_integer(at, size, (int64_t)cop_fuzz_real_bits(real, size));
    else if (size == sizeof(long double))
        memcpy(at, &(long double){real}, size);
}

static void repeat(char *start, size_t pattern, size_t total)
{
    for (size_t done = pattern; done > 0 && done < total; done *= 2)
        memcpy(start + done, start, done < total - done ? done : total - done);
}

typedef struct {
    const cop_fuzz_op *op;
    const int64_t *values;
    Allocator *allocate;
    bool is_too_large;
    char *blocks[MOST_BLOCKS];
} Builder;

static char *built(Builder *builder, int32_t number);

static void fill(Builder *builder, const cop_fuzz_slot *slot, char *element, BlockExtent extent)
{
    char *at = element + slot->offset;
    if (slot->kind == COP_FUZZ_REPEAT)
        repeat(at, (size_t)slot->source, slot->size);
    if (slot->kind == COP_FUZZ_REPEAT || slot->kind == COP_FUZZ_HIDDEN)
        return;
    int64_t value = cop_fuzz_number(builder->op, builder->values, slot->source, 0);
    const char *pointer = NULL;
    double real = 0;
    switch (slot->kind) {
    case COP_FUZZ_INTEGER: write_integer(at, slot->size, value); break;
    case COP_FUZZ_REAL:
        memcpy(&real, &value, sizeof real);
        write_real(at, slot->size, real);
        break;
    case COP_FUZZ_DATUM:
        write_integer(at, extent.size,
                      extent.is_real
                          ? (int64_t)cop_fuzz_real_bits(cop_fuzz_datum(value), extent.size)
                          : value);
        break;
    case COP_FUZZ_CUSTOM: slot->fill(element, value); break;
    default:
        pointer = slot->kind == COP_FUZZ_STRING ? builder->op->strings[value]
                  : value                       ? built(builder, slot->target)
                                                : NULL;
        memcpy(at, (const void *)&pointer, sizeof pointer);
    }
}

static char *built(Builder *builder, int32_t number)
{
    if (builder->blocks[number])
        return builder->blocks[number];
    const cop_fuzz_block *block = &builder->op->blocks[number];
    BlockExtent extent = cop_fuzz_extent(builder->op, builder->values, number);
    builder->is_too_large |= extent.size > 0 && (size_t)extent.count > LARGEST_BLOCK / extent.size;
    if (builder->is_too_large)
        return NULL;
    char *start = builder->blocks[number] = builder->allocate(number, extent);
    int64_t distinct = extent.count < block->distinct ? extent.count : block->distinct;
    size_t pattern = (size_t)distinct * extent.size, total = (size_t)extent.count * extent.size;
    memset(start, 0, block->slot_count > 0 ? pattern : total);
    const cop_fuzz_slot *slots = builder->op->slots + block->first_slot;
    for (const cop_fuzz_slot *slot = slots; slot < slots + block->slot_count; slot++) {
        if (slot->element < distinct)
            fill(builder, slot, start + (size_t)slot->element * extent.size, extent);
    }
    repeat(start, block->slot_count > 0 ? pattern : 0, total);
    return start;
}

void *cop_fuzz_arguments(const cop_fuzz_op *op, const int64_t *values, Allocator *allocate)
{
    Builder builder = {.op = op, .values = values, .allocate = allocate};
    void *arguments = built(&builder, 0);
    return builder.is_too_large ? NULL : arguments;
}
