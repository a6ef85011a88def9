/* From a real to an integer. It has a file of its own, since it needs floating point. */
#include "../cop_internal.h"

int cop_truncate_(int64_t *result, double real)
{
    if (real >= 0 && real < 0x1p64)
        *result = (int64_t)(uint64_t)real;
    else if (real < 0 && real >= -0x1p63)
        *result = (int64_t)real;
    else
        return COP_BAD_CAST_;
    return 0;
}
