/* The endings that may print: aborting, and observing. A freestanding runtime prints nothing. */
#include "../cop_internal.h"

#ifdef COP_FREESTANDING

static void print_error(void) {}

COP_FATAL_ static void stop_program(void)
{
#ifdef __GNUC__
    __builtin_trap();
#else
    for (volatile bool is_stuck = true; is_stuck;) {
    }
#endif
}

static bool is_first_time(int fault, const char *op, const char *name, const char *check)
{
    (void)op, (void)name, (void)fault, (void)check;
    return false;
}

#else

#include <stdio.h>
#include <stdlib.h>

static void print_error(void)
{
    const cop_error *error = cop_last_error();
    if (*error->message)
        fprintf(stderr, "%s\n", error->message);
    else
        fprintf(stderr, *error->param ? "%s: E%ld at '%s'\n" : "%s: E%ld%s\n", error->op,
                (long)error->code, error->param);
}

COP_FATAL_ static void stop_program(void)
{
    abort();
}

static uint32_t hashed(uint32_t hash, const char *text)
{
    do
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    while (*text++);
    return hash;
}

/* Returns what the slot held, and fills it if that was 0. */
static uint32_t claim(uint32_t *slot, uint32_t hash)
{
#if defined(__GCC_ATOMIC_INT_LOCK_FREE) && __GCC_ATOMIC_INT_LOCK_FREE == 2
    return __sync_val_compare_and_swap(slot, 0, hash);
#else
    uint32_t held = *slot;
    *slot = held ? held : hash;
    return held;
#endif
}

/* Once the table is full, a further check is printed each time. */
static bool is_first_time(int fault, const char *op, const char *name, const char *check)
{
    enum { SLOTS = 4096 };
    static uint32_t printed[SLOTS];
    uint32_t hash = hashed(hashed(hashed(2166136261U + (uint32_t)fault, op), name), check);
    hash += hash == 0;
    for (uint32_t i = 0; i < SLOTS; i++) {
        uint32_t held = claim(&printed[(hash + i) % SLOTS], hash);
        if (held == 0 || held == hash)
            return held == 0;
    }
    return true;
}

#endif

int32_t cop_refuse_or_abort_(int fault, const char *op, const char *name, cop_recorder_ record)
{
    int32_t result = record(fault, op, name);
    if (!cop_call_handler_()) {
        print_error();
        stop_program();
    }
    return result;
}

void cop_abort_(int fault, const char *op, const char *name, cop_recorder_ record)
{
    cop_refuse_or_abort_(fault, op, name, record);
    stop_program();
}

void cop_observe_(int fault, const char *op, const char *name, cop_recorder_ record,
                  const char *check)
{
    record(fault, op, name);
    if (!cop_call_handler_() && is_first_time(fault, op, name, check))
        print_error();
}
