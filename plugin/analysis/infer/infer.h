/* Infers an annotation from types, names and bodies. Where unsure, it refuses less. */
#ifndef ANALYSIS_INFER_H
#define ANALYSIS_INFER_H

#include "analysis/infer/evidence.h"
#include "contract/meaning/contract.h"
#include "findings/config.h"

/* A kind that fits the parameter, from its type and name alone. */
const Kind *likely_kind(Unit *unit, const Param *param, const Config *config);

/* Only an op with none is held to CANN's rule for kernel names. */
bool takes_own_tensor(const Unit *unit, const Signature *signature);

typedef struct {
    Strings items;
    Op *op;             /* as it would be with them */
    Strings unmeasured; /* the buffers that stay plain pointers, since no length was found */
    bool writes_buffer;
} Inference;

/* Whether some call is refused, or the body is held to a tensor or a length. */
bool checks_something(Unit *unit, const Contract *contract);

/* For an annotation that is to stand on `target`. */
Inference infer_annotation(const Evidence *evidence, Function *target, const Config *config);

/* Whether callers' files know the structs that the function takes its tensors out of. */
bool can_name_parts(const Evidence *evidence, Function *target);

#endif
