/* Finds the limits of the profile that an op is compiled under. */
#ifndef ANALYSIS_LIMITS_H
#define ANALYSIS_LIMITS_H

#include "contract/meaning/contract.h"

/* A profile of the user's counts if this unit shows its value; else the generic one stands in. The
 * op must be defined in this unit. */
cop_profile profile_of(Unit *unit, const Contract *contract, const ParamContract *subject);

#endif
