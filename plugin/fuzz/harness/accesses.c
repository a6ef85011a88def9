/* The memory of a call's arguments, and each access that the op makes.
 *
 * Each block has a wide stretch of addresses to itself, so an address says whose memory it was and
 * how far outside. Only a window in the middle of the stretch is mapped. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "fuzz/harness/harness.h"

enum {
    STRETCH_BITS = 28,
    START = 1 << (STRETCH_BITS - 1),
    MARGIN = LARGEST_BLOCK, /* on each side, in which an overrun can go on to show its length */
    REDZONE = 256,          /* for the C library's functions, which AddressSanitizer watches */
    LARGEST_ALLOCATION = 64 << 20
};

void __asan_poison_memory_region(const volatile void *start, size_t size);
void __asan_unpoison_memory_region(const volatile void *start, size_t size);
void *__asan_region_is_poisoned(const void *start, size_t size);
void __asan_get_shadow_mapping(size_t *scale, size_t *offset);

typedef struct {
    BlockExtent extent;
    int64_t size; /* in bytes */
    bool is_used, has_hidden_slots;
} Room;

static Harness *const harness = &cop_fuzz_harness;
static Room rooms[MOST_BLOCKS];
static char *base;
static uintptr_t span;
static size_t shadow_scale, shadow_offset;

static char *start_of(int32_t block)
{
    return base + ((size_t)block << STRETCH_BITS) + START;
}

/* -1 if it is no block's. */
static int32_t block_at(uintptr_t address)
{
    uintptr_t offset = address - (uintptr_t)base;
    return offset < span ? (int32_t)(offset >> STRETCH_BITS) : -1;
}

bool cop_fuzz_open_memory(void)
{
    const cop_fuzz_op *op = &harness->op;
    size_t size = (size_t)op->block_count << STRETCH_BITS;
    __asan_get_shadow_mapping(&shadow_scale, &shadow_offset);
    base = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED)
        return false;
    span = size;
    for (int32_t i = 0; i < op->block_count; i++) {
        const cop_fuzz_block *block = &op->blocks[i];
        if (block->kind != COP_FUZZ_UNMADE &&
            mprotect(start_of(i) - MARGIN, LARGEST_BLOCK + 2 * MARGIN, PROT_READ | PROT_WRITE) != 0)
            return false;
        __asan_poison_memory_region(start_of(i) - REDZONE, REDZONE);
        for (int32_t j = 0; j < block->slot_count; j++)
            rooms[i].has_hidden_slots |= op->slots[block->first_slot + j].kind == COP_FUZZ_HIDDEN;
    }
    return true;
}

void cop_fuzz_reset_memory(void)
{
    for (int32_t i = 0; i < harness->op.block_count; i++) {
        if (rooms[i].is_used)
            __asan_unpoison_memory_region(start_of(i) + rooms[i].size, REDZONE + 8);
        rooms[i].is_used = false;
        rooms[i].size = 0;
    }
}

char *cop_fuzz_allocate(int32_t block, BlockExtent extent)
{
    Room *room = &rooms[block];
    room->extent = extent;
    room->size = extent.count * (int64_t)extent.size;
    room->is_used = true;
    harness->outcome->has_empty_data |= harness->op.blocks[block].is_data && room->size == 0;
    __asan_poison_memory_region(start_of(block) + room->size, REDZONE);
    return start_of(block);
}

bool cop_fuzz_may_have_strayed(void)
{
    for (int32_t i = 1; harness->outcome->stop.is_huge && i < harness->op.block_count; i++) {
        if (rooms[i].is_used && !rooms[i].extent.is_exact && rooms[i].extent.count > 1)
            return true;
    }
    return false;
}

Stop cop_fuzz_stop_at(uintptr_t address, uint64_t code, bool is_write)
{
    enum { NEAR_NULL = 1 << 20 };
    Stop stop = {.end = ENDED_BAD_ACCESS, .is_write = is_write, .address = code, .gate = code};
    int32_t block = block_at(address);
    if (address + NEAR_NULL < (uintptr_t)2 * NEAR_NULL) {
        stop.end = ENDED_NULL;
    } else if (address - MISSING_BASE < MOST_MISSING * MISSING_SPACING) {
        stop.end = ENDED_MISSING;
        stop.detail = (int64_t)((address - MISSING_BASE) / MISSING_SPACING);
    } else if (block >= 0) {
        int64_t offset = (int64_t)(address - (uintptr_t)start_of(block)),
                size = rooms[block].extent.size ? (int64_t)rooms[block].extent.size : 1;
        stop.end = harness->op.blocks[block].kind == COP_FUZZ_UNMADE ? ENDED_UNMADE
                   : rooms[block].extent.is_exact                    ? ENDED_OVERRUN
                                                                     : ENDED_EARLY;
        if (stop.end == ENDED_OVERRUN && llabs(offset) > 2 * (int64_t)MARGIN &&
            cop_fuzz_may_have_strayed())
            stop.end = ENDED_EARLY;
        stop.block = block;
        stop.detail = offset < 0 ? (offset - size + 1) / size : offset / size;
    }
    return stop;
}

static void check_hidden_slots(int32_t number, int64_t offset)
{
    const cop_fuzz_block *block = &harness->op.blocks[number];
    size_t within = (size_t)offset % block->size;
    for (int32_t i = block->first_slot; i < block->first_slot + block->slot_count; i++) {
        const cop_fuzz_slot *slot = &harness->op.slots[i];
        if (slot->kind == COP_FUZZ_HIDDEN && within - slot->offset < slot->size)
            cop_fuzz_stop((Stop){.end = ENDED_HIDDEN, .block = number, .detail = i});
    }
}

typedef struct {
    uintptr_t address;
    size_t size;
    uint64_t code;
    bool is_write, is_bulk;
} Touch;

static void watch(const Touch *touch, int32_t block, int64_t end)
{
    CallOutcome *outcome = harness->outcome;
    bool is_watched = block >= 0 && block == harness->board->watched_block;
    int64_t size = is_watched && rooms[block].extent.size ? (int64_t)rooms[block].extent.size : 1,
            need = is_watched ? (end + size - 1) / size : 0;
    for (size_t i = 0; i < MOST_GATES; i++) {
        if (harness->board->gates[i] != touch->code ||
            (harness->board->watched_block && !is_watched))
            continue;
        outcome->has_passed[i] = true;
        outcome->needs[i] = need > outcome->needs[i] ? need : outcome->needs[i];
        if (!touch->is_bulk && touch->size > outcome->width)
            outcome->width = touch->size;
    }
}

static const char *shadow_of(uintptr_t address)
{
    return base + ((address >> shadow_scale) + shadow_offset - (uintptr_t)base);
}

static void judge_own_memory(const Touch *touch)
{
    harness->access = touch->code;
    const char *start = base + (touch->address - (uintptr_t)base);

    if (harness->is_watching)
        watch(touch, -1, 0);
    bool is_wild = (intptr_t)touch->address < 0;
    if (!is_wild && !touch->is_bulk && touch->size <= 8 && !*shadow_of(touch->address))
        return;
    const void *bad = is_wild ? start : __asan_region_is_poisoned(start, touch->size);
    if (is_wild && cop_fuzz_may_have_strayed())
        cop_fuzz_stop((Stop){.end = ENDED_EARLY});
    if (bad)
        cop_fuzz_stop(cop_fuzz_stop_at((uintptr_t)bad, touch->code, touch->is_write));
}

static void judge(Touch *touch)
{
    enum { BYTES_PER_STEP = 64 };
    int32_t block = block_at(touch->address);
    if (!harness->board || !harness->board->is_in_call || touch->size == 0)
        return;
    touch->size = touch->size < START ? touch->size : START;
    harness->steps_left -= (int64_t)(touch->size / BYTES_PER_STEP);
    if (block < 0) {
        judge_own_memory(touch);
        return;
    }
    const Room *room = &rooms[block];
    int64_t offset = (int64_t)(touch->address - (uintptr_t)start_of(block)),
            end = offset + (int64_t)touch->size;
    harness->outcome->has_used_data |= harness->op.blocks[block].is_data;
    if (harness->is_watching)
        watch(touch, block, end);
    if (offset >= 0 && end <= room->size) {
        bool is_read = !touch->is_write && !touch->is_bulk;
        if (is_read && room->has_hidden_slots)
            check_hidden_slots(block, offset);
        if (is_read && touch->size == sizeof(void *) &&
            harness->op.blocks[block].kind == COP_FUZZ_UNTYPED)
            harness->untyped = block + 1;
        return;
    }
    bool straddles = offset >= 0 && offset < room->size;
    Stop stop = cop_fuzz_stop_at(touch->address + (straddles ? (size_t)(room->size - offset) : 0),
                                 touch->code, touch->is_write);
    if (stop.end != ENDED_OVERRUN || !harness->is_watching || offset < -MARGIN || end > MARGIN)
        cop_fuzz_stop(stop);
    cop_fuzz_note(stop);
}

/* Most accesses are of local variables, in memory that is all in bounds. */
static inline void judge_plain(uintptr_t address, size_t size, uint64_t code, bool is_write)
{
    harness->access = code;
    if (!span || (block_at(address) < 0 && size <= 8 && (intptr_t)address >= 0 &&
                  !harness->is_watching && !*shadow_of(address)))
        return;
    judge(&(Touch){address, size, code, is_write, false});
}

#define ACCESSES(bytes)                                                                            \
    HOOK(void, __wrap___asan_load##bytes, uintptr_t address)                                       \
    {                                                                                              \
        judge_plain(address, bytes, CALLER, false);                                                \
    }                                                                                              \
    HOOK(void, __wrap___asan_store##bytes, uintptr_t address)                                      \
    {                                                                                              \
        judge_plain(address, bytes, CALLER, true);                                                 \
    }

ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)

HOOK(void, __wrap___asan_loadN, uintptr_t address, size_t size)
{
    judge(&(Touch){address, size, CALLER, false, true});
}

HOOK(void, __wrap___asan_storeN, uintptr_t address, size_t size)
{
    judge(&(Touch){address, size, CALLER, true, true});
}

/* After an overrun, a call goes on only to show how much it needs, and need not move anything. */
static void *move(void *to, const void *from, size_t size, uint64_t code)
{
    judge(&(Touch){(uintptr_t)from, size, code, false, true});
    judge(&(Touch){(uintptr_t)to, size, code, true, true});
    return cop_fuzz_is_calling && harness->outcome->stop.end ? to : memmove(to, from, size);
}

HOOK(void *, __wrap___asan_memcpy, void *to, const void *from, size_t size)
{
    return move(to, from, size, CALLER);
}

HOOK(void *, __wrap___asan_memmove, void *to, const void *from, size_t size)
{
    return move(to, from, size, CALLER);
}

HOOK(void *, __wrap___asan_memset, void *to, int byte, size_t size)
{
    judge(&(Touch){(uintptr_t)to, size, CALLER, true, true});
    return cop_fuzz_is_calling && harness->outcome->stop.end ? to : memset(to, byte, size);
}

/* ---- The heap ------------------------------------------------------------------------------- */

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void __real_free(void *memory);

/* A size that no machine has, such as a negative one, fails as it would for the user. */
static bool is_granted(size_t count, size_t size)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX)
        return false;
    if (cop_fuzz_is_calling && total > LARGEST_ALLOCATION)
        cop_fuzz_stop((Stop){.end = ENDED_EARLY});
    return true;
}

HOOK(void *, __wrap_malloc, size_t size)
{
    return is_granted(1, size) ? __real_malloc(size) : NULL;
}

HOOK(void *, __wrap_calloc, size_t count, size_t size)
{
    return is_granted(count, size) ? __real_calloc(count, size) : NULL;
}

/* An op may own what it is passed. */
HOOK(void, __wrap_free, void *memory)
{
    if (block_at((uintptr_t)memory) < 0)
        __real_free(memory);
}

HOOK(void *, __wrap_realloc, void *old, size_t size)
{
    int32_t block = block_at((uintptr_t)old);
    if (!is_granted(1, size))
        return NULL;
    if (block < 0)
        return __real_realloc(old, size);
    void *memory = __real_malloc(size);
    size_t kept = (size_t)rooms[block].size;
    return memory ? memcpy(memory, old, kept < size ? kept : size) : NULL;
}
