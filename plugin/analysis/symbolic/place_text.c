#include "analysis/symbolic/place_text.h"

const char *place_text(const Speller *speller, const Symbolic *address)
{
    if (base_of(address) == address) {
        const char *pointer = speller->value(speller->context, address);
        return !pointer || address->type.category == TYPE_STRUCT
                   ? pointer
                   : format_string(speller->arena, "%s[0]", pointer);
    }
    const Symbolic *owner = address->left;
    bool is_pointer = base_of(owner) == owner && owner->type.category == TYPE_POINTER;
    const char *start =
        is_pointer ? speller->value(speller->context, owner) : place_text(speller, owner);
    const char *step = start ? speller->step(speller->context, address) : NULL;
    if (!step)
        return NULL;
    return address->kind == SYMBOLIC_INDEX
               ? format_string(speller->arena, "%s[%s]", start, step)
               : format_string(speller->arena, "%s%s%s", start, is_pointer ? "->" : ".", step);
}
