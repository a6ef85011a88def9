/* Each fuzzer defines fuzz(). */
#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include <stdlib.h>

#include "model/source.h"

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* The source's text is libFuzzer's own copy, so ASan sees a read past its end. */
static void fuzz(Arena *arena, Source *source);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* NOLINTNEXTLINE(misc-definitions-in-headers): each program includes this once. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    fuzz(&arena,
         &(Source){
             .path = "/fuzz/input.c", .text = (const char *)data, .size = size, .inclusions = 1});
    arena_free(&arena);
    return 0;
}

#endif
