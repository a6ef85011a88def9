/* Sets of the inputs that a value may depend on. */
#include "analysis/symbolic/symbolic.h"

const Sources NO_SOURCES = {.has_world = false};

void sources_add(Sources *to, const Sources *more)
{
    for (size_t i = 0; i < SOURCE_PARAMS; i++)
        to->params[i] |= more->params[i];
    to->has_world = to->has_world || more->has_world;
}

Sources sources_shared(const Sources *a, const Sources *b)
{
    Sources shared = {.has_world = a->has_world && b->has_world};
    for (size_t i = 0; i < SOURCE_PARAMS; i++)
        shared.params[i] = a->params[i] & b->params[i];
    return shared;
}

bool sources_overlap(const Sources *a, const Sources *b)
{
    uint32_t shared = a->has_world && b->has_world;
    for (size_t i = 0; i < SOURCE_PARAMS; i++)
        shared |= a->params[i] & b->params[i];
    return shared != 0;
}

Sources sources_deepened(Sources sources)
{
    for (size_t i = 0; i < SOURCE_PARAMS; i++)
        sources.params[i] = sources.params[i] & SOURCE_VALUE ? UINT32_MAX : sources.params[i];
    return sources;
}

/* The elements behind a pointer have no name. Those of 64 bits may be dims, and have a bit apart.
 */
Sources sources_at(const Symbolic *address, Scalar type)
{
    enum { ELEMENTS = 1, WIDE_ELEMENTS = 2, FIRST_FIELD = 3, BITS = 32 };
    const Symbolic *named = address->kind == SYMBOLIC_INDEX ? address->left : address;
    size_t bit = type.category == TYPE_INTEGER && type.bits == 64 ? WIDE_ELEMENTS : ELEMENTS;
    if (named->kind == SYMBOLIC_FIELD)
        bit = FIRST_FIELD + (size_t)named->number % (BITS - FIRST_FIELD);
    Sources sources = {0};
    sources.params[address->root % SOURCE_PARAMS] =
        type.category == TYPE_STRUCT ? ~(uint32_t)SOURCE_VALUE : 1U << bit;
    return sources;
}

Sources all_sources(void)
{
    Sources sources = {.has_world = true};
    for (size_t i = 0; i < SOURCE_PARAMS; i++)
        sources.params[i] = UINT32_MAX;
    return sources;
}

Sources sources_behind(const Symbolic *value)
{
    Sources sources = sources_deepened(value->sources);
    if (value->root >= 0 && value->type.category != TYPE_INTEGER &&
        value->type.category != TYPE_BOOL)
        sources.params[value->root % SOURCE_PARAMS] |= ~(uint32_t)SOURCE_VALUE;
    return sources;
}
