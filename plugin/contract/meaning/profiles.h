/* The built-in profiles, by name. */
#ifndef CONTRACT_PROFILES_H
#define CONTRACT_PROFILES_H

#include "check_op_params.h"

/* The built-in profile that COP_PROFILE names, or NULL. For "" it is the default, of which the
 * user's own tensors have another. */
const cop_profile *profile_named(const char *name, bool is_for_own_tensors);

/* The built-in profiles in turn, the default first; then NULL. */
const cop_profile *builtin_profile(size_t index);

#endif
