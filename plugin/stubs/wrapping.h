/* Breaks a stub into lines. */
#ifndef STUBS_WRAPPING_H
#define STUBS_WRAPPING_H

#include "stubs/guard.h"

typedef struct {
    Text text;
    const char *indent, *eol; /* those of the stub's first line */
    size_t column;
    size_t margin; /* of the items, beyond the indent */
} Page;

/* Writes "COP_GUARD(", and the declarations if there are any. The items then follow. */
Page open_page(Arena *arena, const Guard *guard, const char *indent, const char *eol);

/* Starts a line for an item or a comment, unless this is the first that the stub has. */
void next_line(Page *page);

/* The item, with room after it for what ends it. */
void add_item(Page *page, const char *item);

#endif
