/* The built-in profiles, by name. */
#ifndef CONTRACT_PROFILES_H
#define CONTRACT_PROFILES_H

#include "check_op_params.h"

/* The built-in profile that COP_PROFILE names ("" for the default), or NULL. */
const cop_profile *profile_named(const char *name);

/* The built-in profiles in turn, the default first; then NULL. */
const cop_profile *builtin_profile(size_t index);

#endif
