/* Shorthand for the tests. */
#pragma once
#include <check_op_params.h>
#include <stdio.h>

#define ONE CHECK_OP_PARAMS(REQUIRED_INPUT)
#define SHOW(call) printf("%s = %ld\n", #call, (long)(call))

/* NULL, where neither the compiler nor the checker can tell. */
static inline const cop_tensor *nothing(void)
{
    const cop_tensor *volatile none = 0;
    return none;
}
