#include "findings/amendment.h"

#include <stdlib.h>

#include "findings/implication.h"

bool amendments_clash(const Amendment *one, const Amendment *other)
{
    return one->subject == other->subject && equal(one->key, other->key) &&
           (!equal(one->key, "where") || equal(one->value, other->value));
}

/* Whether both are about one thing, and the first asks for all that the second does. */
static bool covers(const Amendment *one, const Amendment *other)
{
    if (one->subject != other->subject || !one->value || !other->value ||
        !equal(one->key, other->key))
        return false;
    if (equal(one->key, "where"))
        return condition_implies(one->value, other->value);
    char *one_end = NULL, *other_end = NULL;
    long long own = strtoll(one->value, &one_end, 10),
              rival = strtoll(other->value, &other_end, 10);
    return !*one_end && !*other_end &&
           ((equal(one->key, "min") && own >= rival) || (equal(one->key, "max") && own <= rival));
}

void add_amendment(Arena *arena, Amendments *amendments, Amendment amendment)
{
    size_t kept = 0;
    bool is_placed = false;
    EACH (known, *amendments) {
        if (covers(known, &amendment))
            return;
    }
    EACH (known, *amendments) {
        bool is_outdone = amendments_clash(known, &amendment) || covers(&amendment, known);
        if (!is_outdone || !is_placed)
            amendments->items[kept++] = is_outdone ? amendment : *known;
        is_placed |= is_outdone;
    }
    amendments->count = kept;
    if (!is_placed)
        PUSH(arena, *amendments, amendment);
}

Amendments amendments_joined(Arena *arena, const Amendments *first, const Amendments *second)
{
    Amendments all = {0};
    EACH (amendment, *first)
        PUSH(arena, all, *amendment);
    EACH (amendment, *second)
        add_amendment(arena, &all, *amendment);
    return all;
}

Tightening tightening_copy(Arena *keep, const Tightening *tightening)
{
    Tightening copy = {.op = copy_string(keep, tightening->op)};
    EACH (name, tightening->parameters)
        PUSH(keep, copy.parameters, copy_string(keep, *name));
    EACH (each, tightening->amendments)
        PUSH(keep, copy.amendments,
             (Amendment){each->subject, copy_string(keep, each->kind), copy_string(keep, each->key),
                         copy_string(keep, each->value)});
    return copy;
}

bool tightenings_are_equal(const Tightening *one, const Tightening *other)
{
    bool are_equal = one->amendments.count == other->amendments.count;
    for (size_t i = 0; are_equal && i < one->amendments.count; i++) {
        const Amendment *a = &one->amendments.items[i], *b = &other->amendments.items[i];
        are_equal = amendments_clash(a, b) && equal(a->kind, b->kind) && equal(a->value, b->value);
    }
    return are_equal;
}
