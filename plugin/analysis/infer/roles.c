#include "analysis/infer/roles.h"

bool find_inverted_constness(const Unit *unit, const Contract *contract, size_t *input,
                             size_t *output)
{
    const Signature *signature = contract->annotated;
    size_t count = signature->params.count;
    *input = *output = count;
    for (size_t i = count; i-- > 0;) {
        const Kind *kind = contract->params.items[i].kind;
        const Type *type = signature->params.items[i].type;
        bool is_const = type_has_const_tensors(unit, type);
        if (kind->family == FAMILY_OUTPUT && is_const)
            *output = i;
        /* `T **` cannot be made const without casts in every caller. */
        if (kind->family == FAMILY_INPUT && !is_const && kind->presence != PRESENCE_DYNAMIC)
            *input = i;
    }
    return *input < count && *output < count;
}
