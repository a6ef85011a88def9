/* Sets of the inputs that a value may depend on. */
#include "analysis/symbolic/symbolic.h"

#include <assert.h>

const Dependencies NO_DEPENDENCIES = {.has_world = false};

void dependencies_add(Dependencies *to, const Dependencies *more)
{
    for (size_t i = 0; i < TRACKED_PARAMS; i++)
        to->params[i] |= more->params[i];
    to->has_world = to->has_world || more->has_world;
}

Dependencies dependencies_shared(const Dependencies *a, const Dependencies *b)
{
    Dependencies shared = {.has_world = a->has_world && b->has_world};
    for (size_t i = 0; i < TRACKED_PARAMS; i++)
        shared.params[i] = a->params[i] & b->params[i];
    return shared;
}

bool dependencies_overlap(const Dependencies *a, const Dependencies *b)
{
    uint32_t shared = a->has_world && b->has_world;
    for (size_t i = 0; i < TRACKED_PARAMS; i++)
        shared |= a->params[i] & b->params[i];
    return shared != 0;
}

Dependencies dependencies_deepened(Dependencies dependencies)
{
    for (size_t i = 0; i < TRACKED_PARAMS; i++)
        dependencies.params[i] =
            dependencies.params[i] & ON_VALUE ? UINT32_MAX : dependencies.params[i];
    return dependencies;
}

/* The elements behind a pointer have no name. Those of 64 bits may be dims, and have a bit apart.
 */
Dependencies dependencies_at(const Symbolic *address, Scalar type)
{
    enum { ELEMENTS = 1, WIDE_ELEMENTS = 2, FIRST_FIELD = 3, BITS = 32 };
    assert(address->root >= 0);
    const Symbolic *named = address->kind == SYMBOLIC_INDEX ? address->left : address;
    size_t bit = type.category == TYPE_INTEGER && type.bits == 64 ? WIDE_ELEMENTS : ELEMENTS;
    if (named->kind == SYMBOLIC_FIELD)
        bit = FIRST_FIELD + (size_t)named->number % (BITS - FIRST_FIELD);
    Dependencies dependencies = {0};
    dependencies.params[address->root % TRACKED_PARAMS] =
        type.category == TYPE_STRUCT ? ~(uint32_t)ON_VALUE : 1U << bit;
    return dependencies;
}

Dependencies all_dependencies(void)
{
    Dependencies dependencies = {.has_world = true};
    for (size_t i = 0; i < TRACKED_PARAMS; i++)
        dependencies.params[i] = UINT32_MAX;
    return dependencies;
}

Dependencies dependencies_behind(const Symbolic *value)
{
    Dependencies dependencies = dependencies_deepened(value->dependencies);
    if (value->root >= 0 && value->type.category != TYPE_INTEGER &&
        value->type.category != TYPE_BOOL)
        dependencies.params[value->root % TRACKED_PARAMS] |= ~(uint32_t)ON_VALUE;
    return dependencies;
}
