/* The runtime's copy of each inline function of values.h. */
#define COP_DEFINES_VALUES_
#include "check_op_params.h"
