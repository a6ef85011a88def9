/* cmocka, with the headers that it needs first, and an arena for each test. */
#ifndef TEST_UNIT_H
#define TEST_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "model/source.h"

static inline Source source_of(const char *text)
{
    return (Source){.path = "/a.c", .text = text, .size = strlen(text)};
}

static inline int free_arena(void **state)
{
    arena_free(*state);
    return 0;
}

/* The test's state is an Arena. */
#define TEST(name) cmocka_unit_test_prestate_setup_teardown(name, NULL, free_arena, &(Arena){0})

#endif
