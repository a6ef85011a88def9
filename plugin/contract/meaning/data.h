/* What a contract knows of the data of its tensors. */
#ifndef CONTRACT_DATA_H
#define CONTRACT_DATA_H

#include "contract/meaning/contract.h"

/* In bits. It is 0 for `other`, and for what is no dtype. */
unsigned dtype_bits(int64_t dtype);

/* Of the integers that take whole bytes, as sets. */
extern const uint64_t SIGNED_DTYPES, UNSIGNED_DTYPES;

/* The dtypes that a subject's layout and clauses leave it, as a set. */
uint64_t possible_dtypes(Unit *unit, const Contract *contract, const ParamContract *subject);

/* Why a clause with this key cannot reach the subject's data, or NULL. */
const char *lack_for_data(Unit *unit, const Contract *contract, const ParamContract *subject,
                          KeyId key);

#endif
