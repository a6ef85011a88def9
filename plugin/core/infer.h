/* Infers kinds from types, constness, names and bodies. Where unsure, it refuses less. */
#ifndef CORE_INFER_H
#define CORE_INFER_H

#include "core/config.h"
#include "core/model.h"

/* A kind that fits the parameter, from its type and name alone. */
const Kind *likely_kind(Unit *unit, const Param *param, const Config *config);

/* The items of an annotation that is to stand on `declaration`. */
Strings infer_annotation(Unit *unit, Function *definition, Function *declaration,
                         const Config *config);

#endif
