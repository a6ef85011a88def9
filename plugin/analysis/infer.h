/* Infers kinds from types, constness, names and bodies. Where unsure, it refuses less. */
#ifndef ANALYSIS_INFER_H
#define ANALYSIS_INFER_H

#include "contract/types.h"
#include "findings/config.h"

/* A kind that fits the parameter, from its type and name alone. */
const Kind *likely_kind(Unit *unit, const Param *param, const Config *config);

/* The items of an annotation that is to stand on `declaration`. */
Strings infer_annotation(Unit *unit, Function *definition, Function *declaration,
                         const Config *config);

#endif
