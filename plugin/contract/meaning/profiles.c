#include "contract/meaning/profiles.h"

#include "support/text.h"

static const struct {
    const char *name;
    const cop_profile *profile;
} PROFILES[] = {
    {"cop_profile_documented", &cop_profile_documented},
    {"cop_profile_cann8", &cop_profile_cann8},
    {"cop_profile_cann8_dynamic", &cop_profile_cann8_dynamic},
    {"cop_profile_generic", &cop_profile_generic},
};

const cop_profile *builtin_profile(size_t index)
{
    return index < COUNT(PROFILES) ? PROFILES[index].profile : NULL;
}

const cop_profile *profile_named(const char *name, bool is_for_own_tensors)
{
    if (!*name)
        return is_for_own_tensors ? &cop_profile_generic : &cop_profile_documented;
    for (size_t i = 0; i < COUNT(PROFILES); i++) {
        if (equal(name, PROFILES[i].name))
            return PROFILES[i].profile;
    }
    return NULL;
}
