/* Works out an expression that a stub evaluates as plain C, from a call's certain arguments. */
#ifndef ANALYSIS_LENGTH_VALUE_H
#define ANALYSIS_LENGTH_VALUE_H

#include "analysis/constant.h"
#include "contract/expression.h"

/* It is unknown wherever the width or the sign of a type could decide it. */
Value length_value(Unit *unit, const Expr *expr, const Value *arguments);

#endif
