/* A public header whose users need not have check_op_params.h. */
#ifndef MYLIB_H
#define MYLIB_H

#ifdef MYLIB_CHECKS
#include <check_op_params.h>
#elif !defined(CHECK_OP_PARAMS)
#define CHECK_OP_PARAMS(...)
#endif

CHECK_OP_PARAMS(REQUIRED_POINTER, REQUIRED_ATTR_INT(min = 1))
int mylib_normalize(float *values, int count);

#endif
