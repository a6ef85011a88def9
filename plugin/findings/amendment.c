#include "findings/amendment.h"

bool amendments_clash(const Amendment *one, const Amendment *other)
{
    return one->subject == other->subject && equal(one->key, other->key) &&
           (!equal(one->key, "where") || equal(one->value, other->value));
}

void add_amendment(Arena *arena, Amendments *amendments, Amendment amendment)
{
    EACH (known, *amendments) {
        if (amendments_clash(known, &amendment)) {
            *known = amendment;
            return;
        }
    }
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
