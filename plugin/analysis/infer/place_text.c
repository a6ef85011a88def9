#include "analysis/infer/place_text.h"

const char *place_text(const PlaceWriter *writer, const Symbolic *address)
{
    if (base_of(address) == address) {
        const char *pointer = writer->value(writer->context, address);
        return !pointer || address->type.category == TYPE_STRUCT
                   ? pointer
                   : format_string(writer->arena, "%s[0]", pointer);
    }
    const Symbolic *owner = address->left;
    bool is_pointer = base_of(owner) == owner && owner->type.category == TYPE_POINTER;
    const char *start =
        is_pointer ? writer->value(writer->context, owner) : place_text(writer, owner);
    const char *step = start ? writer->step(writer->context, address) : NULL;
    if (!step)
        return NULL;
    return address->kind == SYMBOLIC_INDEX
               ? format_string(writer->arena, "%s[%s]", start, step)
               : format_string(writer->arena, "%s%s%s", start, is_pointer ? "->" : ".", step);
}
