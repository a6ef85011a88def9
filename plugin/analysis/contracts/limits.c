#include "analysis/contracts/limits.h"

#include "analysis/flow/constant.h"
#include "contract/meaning/profiles.h"

cop_profile profile_of(Unit *unit, const Contract *contract, const ParamContract *subject)
{
    const cop_profile *built_in = profile_named(unit->profile ? unit->profile : "",
                                                subject->fit.type_class == CLASS_OWN_TENSOR);
    if (built_in)
        return *built_in;
    Overloads found = find_global(unit, contract->op->definition, unit->profile, false);
    Value own = found.count > 0 && LAST(found)->node ? value_of(unit, LAST(found)->node)
                                                     : (Value){.kind = VALUE_UNKNOWN};
    cop_profile profile = cop_profile_generic;
    if (own.kind != VALUE_STRUCT)
        return profile;
#define READ(type, field) (profile.field = (type)value_field(unit, own, #field).integer)
    READ(uint32_t, required_fields);
    READ(uint32_t, min_rank);
    READ(uint32_t, max_rank);
    READ(int64_t, min_dim);
    READ(int64_t, max_dim);
    READ(uint64_t, max_total_size);
    READ(uint64_t, dtypes);
    READ(uint64_t, formats);
    READ(bool, allow_empty_dynamic_list);
    return profile;
}
