#include "analysis/summaries/slots.h"

#include <assert.h>

#include "analysis/symbolic/condition.h"

enum { BITS = 3, WIDTH = 1 << BITS };

typedef struct SlotNode {
    const void *items[WIDTH]; /* nodes, or at the bottom values */
} SlotNode;

Slots slots_new(size_t count)
{
    Slots slots = {0};
    while (count >> slots.shift > WIDTH - 1)
        slots.shift += BITS;
    return slots;
}

const Symbolic *slots_get(Slots slots, size_t slot)
{
    const void *item = slots.root;
    for (int shift = (int)slots.shift; item && shift >= 0; shift -= BITS)
        item = ((const SlotNode *)item)->items[(slot >> shift) % WIDTH];
    return item;
}

Slots slots_with(Algebra *algebra, Slots slots, size_t slot, const Symbolic *value)
{
    assert(slot >> slots.shift < WIDTH);
    const void **place = NULL;
    const SlotNode *old = slots.root;
    for (int shift = (int)slots.shift; shift >= 0; shift -= BITS) {
        SlotNode *copy = NEW(algebra->arena, SlotNode);
        *copy = old ? *old : *copy;
        if (place)
            *place = copy;
        else
            slots.root = copy;
        place = &copy->items[(slot >> shift) % WIDTH];
        old = *place;
    }
    if (place)
        *place = value;
    algebra->budget--;
    return slots;
}

typedef struct {
    Algebra *algebra;
    const Condition *first, *care; /* `care` is NULL once `first` has been simplified by it */
} Merger;

static const void *merged(Merger *merger, const void *one, const void *other, int shift)
{
    if (!one || !other || one == other)
        return one ? one : other;
    if (shift < 0) {
        merger->first = merger->care ? bdd_simplified(merger->algebra, merger->first, merger->care)
                                     : merger->first;
        merger->care = NULL;
        return symbolic_choice(merger->algebra, merger->first, one, other);
    }
    SlotNode *node = NEW(merger->algebra->arena, SlotNode);
    merger->algebra->budget--;
    for (size_t i = 0; i < WIDTH; i++)
        node->items[i] = merged(merger, ((const SlotNode *)one)->items[i],
                                ((const SlotNode *)other)->items[i], shift - BITS);
    return node;
}

Slots slots_merged(Algebra *algebra, const Condition *first, const Condition *care, Slots one,
                   Slots other)
{
    one.root = merged(&(Merger){algebra, first, care}, one.root, other.root, (int)one.shift);
    return one;
}
