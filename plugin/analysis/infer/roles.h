/* What the constness of its tensors says about the roles that a contract gives them. */
#ifndef ANALYSIS_ROLES_H
#define ANALYSIS_ROLES_H

#include "contract/meaning/contract.h"

/* Finds a const output beside a non-const input. */
bool find_inverted_constness(const Unit *unit, const Contract *contract, size_t *input,
                             size_t *output);

#endif
